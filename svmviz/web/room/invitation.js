// "Invite the room": the address as a large QR code, and the things that the room can be asked.

import { assign, button, div, el, fill, icon, refill, setText } from "../base/dom.js";
import { isLoopback } from "../storage/address.js";
import { qrCode } from "../widgets/qr.js";
import { ASKS } from "./activities.js";
import { classesOf, showResults } from "./results.js";

/** @import {Lecturer} from "./lecturer.js" */
/** @import {RoomActivity} from "../types.js" */

const LOCAL_ONLY =
  "Only this computer can reach that address. For the class, join their network, and restart with “svmviz --room” or “make room”.";
const NO_SOCKET = "A room needs the live route, and this page cannot reach it. The hosting manual says how to pass it.";

export class Invitation {
  /** @param {Lecturer} lecturer */
  constructor(lecturer) {
    const { stage } = lecturer;
    this.lecturer = lecturer;
    /** Whether it is to be shown as soon as the room is open. */
    this.wanted = false;
    this.button = button("Invite the room", () => stage.run(() => this.invite()), "Invite the room");
    this.button.className = "sv-invite";
    this.picture = el("div");
    this.address = el("a", { "data-testid": "join-address", target: "_blank" });
    this.count = el("b", { role: "status" });
    this.asks = div("files");
    this.lock = button("Lock the room", () => lecturer.lock(!lecturer.room?.locked));
    const end = () => {
      this.dialog.close();
      lecturer.close();
    };
    const results = async () => {
      this.dialog.close();
      showResults(lecturer, await classesOf(lecturer), (began) => this.enter(began));
    };
    this.results = button("Answers, or a new class", results);
    const words = div(
      "invited",
      div(
        "heading",
        el("h2", {}, "Join on your phone"),
        button("Hide the invitation", () => this.dialog.close(), icon("close")),
      ),
      this.count,
      isLoopback(new URL(lecturer.page).hostname) && el("p", { class: "sv-local" }, LOCAL_ONLY),
      el("p", {}, "No account or name is needed. Whoever joins sees the data on the stage."),
      this.asks,
      div("closing", this.lock, button("Close the room", end), this.results),
    );
    this.dialog = el(
      "dialog",
      { class: "sv-invitation", "aria-label": "Invitation" },
      this.picture,
      words,
      this.address,
    );
    stage.corner.extras.append(this.button);
    stage.page.root.append(this.dialog);
  }

  /** Where answers exist, the lecturer says first whether this is the same class. */
  async invite() {
    const { lecturer } = this;
    const classes = await classesOf(lecturer);
    assign(this.results, { hidden: !classes.length });
    if (!lecturer.room && classes.length) return showResults(lecturer, classes, (began) => this.enter(began));
    this.enter(lecturer.record.began || Date.now());
  }

  /** @param {number | null} began of the class, or null for a new one */
  enter(began) {
    const { lecturer } = this;
    const { messages } = lecturer.stage;
    lecturer.stage.run(async () => {
      messages.keep("room", "");
      if (await lecturer.begin(began)) this.show();
      else messages.keep("room", NO_SOCKET);
    });
  }

  show() {
    const { activities } = this.lecturer;
    const asks = Object.entries(ASKS).flatMap(([kind, label]) => {
      const obstacle = activities.obstacle(kind);
      const ask = button(label, () => {
        this.dialog.close();
        activities.start(/** @type {RoomActivity["kind"]} */ (kind));
      });
      ask.disabled = Boolean(obstacle);
      return [ask, el("span", {}, obstacle)];
    });
    fill(this.asks, ...asks);
    this.wanted = true;
    this.refresh();
  }

  refresh() {
    const { room, joined } = this.lecturer;
    assign(this.button.dataset, { joined: room ? String(joined) : "" });
    this.button.classList.toggle("sv-primary", Boolean(room));
    if (!room) return this.dialog.close();
    refill(this.picture, room.address, () => [qrCode(room.squares)]);
    assign(this.address, { href: room.address });
    setText(this.address, room.address.replace(/^http:\/\//, ""));
    setText(this.count, `${joined} joined${room.locked ? ", locked" : ""}`);
    const label = room.locked ? "Unlock the room" : "Lock the room";
    setText(this.lock, label);
    assign(this.lock, { ariaLabel: label, title: "While it is locked, only those who have joined can come back." });
    if (this.wanted) this.dialog.showModal();
    this.wanted = false;
  }
}
