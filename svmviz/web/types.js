// The shapes that the stage's modules share. Those that come from Python are declared in
// svmviz/protocol/messages/, from which `make types` writes client/messages.js.

/** @import {Choices, Control, Data, Deck, Document, Envelope, Frame, News, Opening, Replies, Requests, RoomMessages, Settings, Style, Viewpoint} from "./client/messages.js" */

/**
 * @typedef {Record<string, any>} Values a lesson's knobs or a form's fields, by name
 * @typedef {Partial<Settings>} Chosen some of the settings
 * @typedef {number[]} Pair
 * @typedef {[number, string][]} Ticks
 * @typedef {Control & Required<Pick<Control, "low" | "high" | "step" | "seconds">>} SliderControl
 * @typedef {Pair[]} Box the lower corner and the upper corner
 * @typedef {{x: number, y: number, width: number, height: number}} Rect
 */

/**
 * @typedef {Partial<Data> & {at: number, remove: number, X: number[][], y: number[]}} Edit
 *   the rows X, y and weights take the place of `remove` rows from `at`; other fields replace the old ones
 */

/**
 * @typedef {object} Remembered what only the stage knows of a document
 * @property {Chosen} [finite] the last finite value of each setting that is now "inf"
 * @property {boolean} [touched] whether a lesson's controls have been used
 * @property {boolean} [drawn] whether the visitor's own hand has changed these points
 * @property {boolean} [helped] whether the lesson's answer has been shown
 * @property {boolean} [solved] whether the lesson's challenge was ever met without it
 *
 * @typedef {Document & Remembered} Doc
 * @typedef {Partial<Omit<Doc, "viewpoint" | "settings">> & {settings?: Chosen, viewpoint?: Partial<Viewpoint>}} Change
 * @typedef {Change & {data: Data}} Snapshot
 * @typedef {{work: string}} Jump a step of undo that leads to another piece of work
 * @typedef {{doc: Doc, past: (Snapshot | Jump)[], future: (Snapshot | Jump)[]}} State
 */

/**
 * @typedef {object} Summary what "My work" knows of a piece of work without reading its points
 * @property {string} id
 * @property {string} slot the data set or lesson whose address resumes it
 * @property {string} name
 * @property {number} time
 * @property {boolean} listed whether it holds something that the visitor has made
 * @property {string | null} origin the hash of the file or link that it still equals
 * @property {boolean} [deleted] whether it is kept only for the tab that showed it when it was deleted
 * @property {string} [owner] the only tab that writes this record
 * @property {string} [family] the id of the first record of this work
 * @property {{id: string, digest: number}} [source] that record, as it was when it was first copied
 * @property {number} [digest] of its content
 * @property {number[]} [digests] of all that Undo and Redo reach
 * @property {number} [seen] when it was last written
 * @property {number} rows
 * @property {Choices} [choices]
 * @property {number[][]} thumbnail points as [x, y, label], in the unit square
 * @property {Omit<Doc, "data">} doc
 *
 * @typedef {Omit<Summary, "rows" | "thumbnail" | "doc" | "digest" | "digests" | "seen">} Identity
 * @typedef {{identity: Identity, state: State, stored?: boolean}} Work
 */

/**
 * @typedef {object} Look
 * @property {Record<string, Style>} styles
 * @property {Record<string, Style>} styles3d
 * @property {Record<string, string>} palette
 * @property {string} theme
 * @property {Frame["colors"]} changes to the palettes, by the latest frame
 * @property {string} colors a key that changes with the palette
 * @property {number} scale
 * @property {string} font
 */

/**
 * @typedef {keyof Requests} Ask the name of a request
 * @typedef {{[Name in Ask]: {ask: Name} & Requests[Name]}[Ask]} AnyRequest
 * @typedef {{[Name in Ask]: (reply: Replies[Name]) => void}[Ask] extends (reply: infer All) => void ? Partial<All> & Envelope : never} AnyReply
 *   for code that passes on any request
 * @typedef {{[Name in keyof RoomMessages]: {room: Name} & RoomMessages[Name]}[keyof RoomMessages]} RoomMessage
 * @typedef {{room: string} & Required<News>} RoomNews which of its fields are there depends on `room`
 */

/** @template {Ask} Name @typedef {Partial<Replies[Name]> & Envelope} Reply a reply, or else what its envelope says */

/**
 * @typedef {object} Host
 * @property {(request: AnyRequest) => Promise<AnyReply>} ask
 * @property {(() => Promise<any>) | null} plotly without it, the canvas also draws at rest
 * @property {() => boolean} isDark
 * @property {() => void} [showThemes] opens the page's own control of the theme
 * @property {boolean} [home] whether this is the app's front page, which has the title and the controls of the data
 * @property {typeof import("./table/form.js").showTableForm} [showTableForm] for such a page. Others never load the form.
 * @property {boolean} [ownsPage] whether undo and the clicker work without focus
 * @property {(by: number, hasStep: boolean) => boolean} [takesClicker] false if the page around it is to have this click
 * @property {() => number} [scale] by which that page enlarges the stage
 * @property {import("./storage/address.js").Address} [address]
 * @property {import("./storage/library.js").Library} [storage]
 * @property {Opening | null} [opening] the file that the app was started on
 * @property {HostDecks} [decks]
 * @property {(place: HTMLElement) => HTMLElement} [embedButton] for the export menu
 * @property {(at: Pair) => void} [onTap] a click on a main view where it adds no point
 * @property {() => void} [onCommit] the document has come to rest
 */

/**
 * @typedef {object} HostDecks those that a site has published, or the one that the app was started on
 * @property {Record<string, string>} titles by their names
 * @property {(name: string) => Promise<Deck | undefined>} load
 * @property {string} [first] the one that a bare address presents
 */

export * from "./client/messages.js";
