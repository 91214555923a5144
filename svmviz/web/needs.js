// All that a component can be given. Each one names the few that it needs, as in `Needs<"store" | "commit">`,
// and `stage.js` hands it those and no more. Only hosts, and the lecturer's end of a room, hold the whole stage.

/** @import {Stage} from "./stage.js" */

/**
 * @typedef {object} Services
 * @property {import("./document/store.js").Store} store
 * @property {import("./page.js").Page} page
 * @property {import("./types.js").Host} host
 * @property {import("./widgets/messages.js").Messages} messages
 * @property {import("./client/scheduler.js").Scheduler} scheduler
 * @property {import("./storage/library.js").Library} library
 * @property {import("./document/navigation.js").Navigation} navigation
 * @property {import("./document/presentation.js").Presentation} presentation
 * @property {import("./widgets/controls.js").Controls} controls
 * @property {import("./widgets/views.js").Views} views
 * @property {import("./input/editor.js").Editor} editor
 * @property {import("./input/hover.js").Hover} hover
 * @property {import("./storage/exporter.js").Exporter} exporter
 * @property {import("./widgets/doors.js").Doors} doors
 * @property {import("./deck/decks.js").Decks} decks
 * @property {import("./deck/paper.js").Paper} paper
 * @property {AbortSignal} signal it is aborted when the stage closes
 * @property {Stage["run"]} run
 * @property {Stage["command"]} command
 * @property {Stage["read"]} read
 * @property {Stage["commit"]} commit
 * @property {Stage["commitSoon"]} commitSoon
 * @property {Stage["change"]} change
 * @property {Stage["choose"]} choose
 * @property {Stage["pickData"]} pickData
 * @property {Stage["withRules"]} withRules
 * @property {Stage["invalidate"]} invalidate
 * @property {Stage["travel"]} travel
 * @property {Stage["click"]} click
 * @property {Stage["present"]} present
 * @property {Stage["pin"]} pin
 * @property {Stage["setPins"]} setPins
 * @property {Stage["turnTo"]} turnTo
 * @property {() => import("./plot2d/plot.js").Plot} plot the first plot of the main view
 * @property {() => void} repaint asks for the component's view to be painted with the next screen frame
 * @property {() => void} submit hands in the texts of a lesson's challenge
 * @property {(action: string) => void} act presses one of a lesson's buttons
 */

/** @template {keyof Services} Name @typedef {Pick<Services, Name>} Needs */

export {};
