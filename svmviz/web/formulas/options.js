// How KaTeX is called. Python runs this file too, to check a deck, so it imports nothing.

/**
 * @typedef {object} Katex
 * @property {(latex: string, options: object) => string} renderToString
 *
 * @typedef {object} Expander what KaTeX hands to a macro
 * @property {() => {tokens: {text: string}[]}} consumeArg
 */

const TINT = /^(w|margin|slack|alpha|own|muted|positive|negative|class-\d+)$/;

/** A colour of the picture is left to the style sheets, since it depends on the theme. @param {Expander} expander */
function textcolor(expander) {
  const name = expander.consumeArg().tokens.reduce((later, { text }) => text + later, "");
  return TINT.test(name)
    ? `\\htmlData{tint=${name}}{#1}`
    : `\\begingroup\\color{${name.replace("#", "##")}}#1\\endgroup`;
}

/** Without this, KaTeX would print a link's or an image's command in red. @param {{command: string, attributes?: object}} use */
function trust({ command, attributes = {} }) {
  if (command === "\\htmlData" && Object.keys(attributes).join() === "data-tint") return true;
  throw new Error(`The command ${command} is not allowed.`);
}

/** Throws if it is not LaTeX. @param {Katex} katex @param {string} latex @param {boolean} displayMode */
export function markupOf(katex, latex, displayMode, output = "htmlAndMathml") {
  const macros = { "\\textcolor": textcolor };
  return katex.renderToString(latex, {
    displayMode,
    output,
    macros,
    trust,
    strict: false,
    maxSize: 20,
    maxExpand: 9999,
  });
}

/** @param {any} error @returns {string} */
export function wordsOf(error) {
  const words = String(error.rawMessage ?? error.message);
  const unknown = /^Undefined control sequence: (.*)/.exec(words);
  return unknown ? `The command ${unknown[1]} is not known. Define it before the first slide.` : words;
}

/** Why a formula cannot be set, or "". @param {Katex} katex @param {string} latex @param {boolean} display */
export function causeOf(katex, latex, display) {
  try {
    markupOf(katex, latex, display, "mathml"); // it is the quickest to make
    return "";
  } catch (error) {
    return wordsOf(error);
  }
}
