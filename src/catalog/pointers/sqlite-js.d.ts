// The browser build uses nothing of its host when it is handed its module, so Node runs it too.
declare module 'sql.js/dist/sql-wasm-browser.js' {
  import start from 'sql.js';
  export default start;
}
