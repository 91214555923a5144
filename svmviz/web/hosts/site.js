// The static site as the stage's host. Its requests go to Python in a worker.

import { button, el, showDialog } from "../base/dom.js";
import { plotlyAt } from "../plot3d/plotly.js";
import { ask, decks, root, site, started } from "../site/start.js";
import { mount } from "../stage.js";
import { Address } from "../storage/address.js";
import { Library } from "../storage/library.js";
import { keepTables } from "../storage/tables.js";
import { showTableForm } from "../table/form.js";
import { embedButton } from "../widgets/embedding.js";
import { element, lightHost } from "./light.js";

const NO_ROOM =
  "A room needs a server, which this site does not have: show Share → QR code, or start the app with “svmviz --room”.";

const address = new Address(null, root);
const storage = new Library(window);
const stage = await mount(element, {
  ...lightHost,
  home: true,
  showTableForm,
  ask,
  decks,
  plotly: plotlyAt(root + site.plotly),
  address,
  storage,
});
stage.host.embedButton = (place) => embedButton(stage, place, address.embedded);
const invite = button("Invite the room", () => showDialog(stage.page.root, "Invite the room", el("p", {}, NO_ROOM)));
invite.className = "sv-invite";
stage.corner.extras.append(invite);
started(stage);
keepTables(storage);
