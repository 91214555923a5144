// Sites on one origin, as under one github.io account, share the browser's storage. Each keeps to names of its own.

let scope = "";

/** It must be called before anything is read. @param {string} path of the site's folder */
export function setScope(path) {
  scope = `@${path}`;
}

/** The name of this page's own database, or the start of its keys. @param {string} name */
export const scoped = (name) => name + scope;
