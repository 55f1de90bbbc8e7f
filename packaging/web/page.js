/* global Company, PlayerFiles, RelayLines, Typing, mendRename, writeFile */

// Loads the game, starts it, and is its desktop: host/src/platform/browser.hpp says what the host asks of `page`.
const element = (/** @type {string} */ id) => /** @type {HTMLElement} */ (document.getElementById(id));
const lastPart = (/** @type {string} */ path) => path.slice(path.lastIndexOf('/') + 1);
/** @type {Manifest} */
const manifest = JSON.parse(element('manifest').textContent ?? '');
const bar = /** @type {HTMLProgressElement} */ (element('progress'));
const chooser = /** @type {HTMLInputElement} */ (element('chooser'));
const largestImport = 256 << 20;

/** @type {string[]} */
const printed = [];
const command = commandLine(new URLSearchParams(location.search));
const unclaimed = new Set(command.outputs);  // files that the player has yet to download
/** @type {Program | null} */
let program = null;
let keepsSaves = false;
let askedToLast = false;
let lastPicture = 0;

const playerFiles = new PlayerFiles(manifest.identity, {
  work: () => betweenPictures()?._takt_work_on_files(),
  warn: text => Object.assign(element('warning'), {textContent: text, hidden: !text}),
  // Some browsers ask the player, so this waits until there is something to keep.
  stored() {
    if (!askedToLast) navigator.storage?.persist?.().catch(() => {});
    askedToLast = true;
  },
});

const page = window.takt = {
  started: false,
  ticking: false,
  stopping: false,
  blind: false,  // the browser has taken the graphics away, and the game waits
  typing: new Typing(/** @type {HTMLInputElement} */ (element('typing'))),
  company: new Company(manifest.identity),
  lines: new RelayLines(tickUnseen),
  frame: null,
  status: /** @type {number | null} */ (null),
  report: '',
  toImport: new Uint8Array(),
  playsSound: () => program?.SDL2?.audioContext?.state === 'running',
  keepFolder: (/** @type {string} */ folder) => program && playerFiles.keep(program.FS, folder),
  holdFiles: () => playerFiles.hold(),
  rehearse: (/** @type {boolean} */ begins) => playerFiles.rehearse(begins),
  flushed: () => playerFiles.flush(),
  hasSaves(/** @type {boolean} */ has) {
    keepsSaves ||= has;
    element('saves').hidden = !has;
  },
  handOut(/** @type {Uint8Array<ArrayBuffer>} */ bytes) {
    linkTo(bytes, `${manifest.name}-${new Date().toISOString().slice(0, 10)}.saves`).click();
  },
  ticked(/** @type {boolean} */ unseen) {
    page.ticking = false;
    if (!unseen) lastPicture = performance.now();
    if (!unseen) element('panel').hidden = true;
    page.flushed();
  },
  end,
};

// The program, if it can be called. A picture that never ended has left it in no known state.
function betweenPictures() { return page.started && !page.ticking && page.status === null ? program : null; }

// Other players must not wait for a page that is given no pictures.
function tickUnseen() {
  if (performance.now() - lastPicture > 40) betweenPictures()?._takt_tick_unseen();
}

// The address gives the flags: index.html?seed=7&replay=bug.replay. A link can come from anyone, so it reads
// only from the page's own server, and writes nowhere but in a folder that is not kept.
/** @param {URLSearchParams} query */
function commandLine(query) {
  const words = [], inputs = [], outputs = [];
  let mistake = '';
  for (const [flag, value] of query) {
    if (['frames', 'seed', 'players'].includes(flag) && !/^\s*\d+\s*$/.test(value))
      mistake = `This link is broken: its ${flag} should be a whole number, and is "${value}".`;
    if (['script', 'replay', 'load', 'record', 'save', 'screenshot', 'fingerprints'].includes(flag) && /^\.{0,2}$/.test(lastPart(value)))
      mistake = `This link is broken: it names no file after "${flag}=".`;
    if (['headless', 'invite', 'spectate'].includes(flag)) {
      words.push(`--${flag}`);
    } else if (['frames', 'seed', 'players', 'name'].includes(flag)) {
      words.push(`--${flag}=${value}`);
    } else if (['script', 'replay', 'load'].includes(flag)) {
      const path = `given/${flag}/${lastPart(value)}`;
      inputs.push({path, url: value, size: 0});
      words.push(`--${flag}=/${path}`);
    } else if (['record', 'save', 'screenshot', 'fingerprints'].includes(flag)) {
      outputs.push(`/written/${lastPart(value)}`);
      words.push(`--${flag}=${outputs.at(-1)}`);
    }
  }
  if (Company.invited()) words.push(`--join=${location.href}`);
  return {words: words.filter(word => word !== '--invite' || !Company.invited()), inputs, outputs, mistake};
}

/** @param {Download} file */
async function download({path, url, size}) {
  try {
    const response = await fetch(url, {mode: 'same-origin'});
    if (!response.ok || !response.body) throw new Error(`the server answers ${response.status}`);
    const chunks = [];
    for (let reader = response.body.getReader(), chunk; (chunk = (await reader.read()).value);) {
      chunks.push(chunk);
      if (size > 0) bar.value += chunk.length;
    }
    const bytes = new Uint8Array(await new Blob(chunks).arrayBuffer());
    if (size > 0 && bytes.length !== size) throw new Error(`it has ${bytes.length} bytes, not ${size}`);
    return bytes;
  } catch (error) {
    throw new Error(`${size > 0 ? path : url}: cannot be loaded: ${/** @type {Error} */ (error).message}.`, {cause: error});
  }
}

/** @param {Uint8Array<ArrayBuffer>} bytes */
function unpack(bytes) {
  return new Response(new Blob([bytes]).stream().pipeThrough(new DecompressionStream('deflate'))).arrayBuffer();
}

async function start() {
  if (location.protocol === 'file:')
    throw new Error('A browser loads this game only from a web server. To try it, run "python3 -m http.server" in its folder.');
  if (command.mistake) throw new Error(command.mistake);
  if (!window.taktProgram) throw new Error(`${manifest.name}.js: cannot be loaded.`);
  const files = [...manifest.files, ...command.inputs];
  bar.max = files.reduce((sum, file) => sum + file.size, manifest.wasm.size);
  const [wasmBinary, contents] =
      await Promise.all([download(manifest.wasm).then(unpack), Promise.all(files.map(download)), playerFiles.open()]);

  const printer = (/** @type {(line: string) => void} */ show) => (/** @type {string} */ line) => {
    if (printed.push(line) > 50) printed.shift();
    show(line);
  };
  program = await window.taktProgram({wasmBinary, page, canvas: element('canvas'), thisProgram: `/${manifest.name}`,
                                      print: printer(console.log), printErr: printer(console.warn)});
  const {FS} = program;
  mendRename(FS);
  files.forEach((file, i) => writeFile(FS, `/${file.path}`, contents[i]));
  FS.mkdirTree('/written');
  element('stop').hidden = command.outputs.length === 0;
  try {
    end(program.callMain(command.words));
  } catch (error) {
    if (!page.started) throw error;  // otherwise this is how host/src/platform/browser_loop.cpp leaves `main`
  }
}

/** @param {number} status */
function end(status) {
  if (page.status !== null) return;
  if (page.report) status ||= 1;
  page.status = status;
  unclaimed.clear();
  const replayed = command.words.some(word => word.startsWith('--replay='));
  const told = status !== 0 || replayed || command.words.includes('--headless');
  const details = page.report || (told ? printed.join('\n') : '');
  element('headline').textContent = status === 0 ? `The ${replayed ? 'replay' : 'game'} has ended.` : 'Sorry, the game cannot go on.';
  element('details').textContent = details;
  bar.hidden = element('stop').hidden = element('saves').hidden = element('company').hidden = true;
  page.lines.closeAll();
  element('panel').hidden = false;
  element('again').hidden = Boolean(command.mistake) || (status === 0 && command.words.some(word => word.startsWith('--join=')));
  element('play').hidden = command.words.length === 0;
  element('play').onclick = () => location.assign(location.pathname);
  page.typing.want(false, 0, 0);
  if (!program) return;
  program.SDL2?.audioContext?.suspend();
  page.flushed();
  // The report of a fault names its replay on a line of its own.
  for (const path of [...command.outputs, ...details.split('\n').filter(line => line.endsWith('.replay'))])
    offer(program.FS, path);
}

/**
 * @param {Uint8Array<ArrayBuffer>} bytes
 * @param {string} name
 */
function linkTo(bytes, name) {
  return Object.assign(document.createElement('a'),
                       {href: URL.createObjectURL(new Blob([bytes])), download: name, textContent: `Download ${name}`});
}

/**
 * @param {Files} FS
 * @param {string} path
 */
function offer(FS, path) {
  if (!FS.analyzePath(path).exists || !FS.isFile(FS.lstat(path).mode)) return;
  const link = linkTo(FS.readFile(path), lastPart(path));
  if (command.outputs.includes(path)) unclaimed.add(path);
  link.onclick = () => { unclaimed.delete(path); };
  element('files').append(link);
}

/** @param {unknown} error */
function fail(error) {
  page.report ||= /** @type {Error | null} */ (error)?.message ?? String(error);
  end(1);
}

// An error that did not come from within a picture, such as an extension's, leaves the game as it was.
/** @param {ErrorEvent} event */
function survive(event) {
  if (page.started && page.ticking) fail(event.error ?? event.message);
  else storeProgress();
}

/** @param {Event} event */
function loseGraphics(event) {
  event.preventDefault();  // which asks to have them back
  storeProgress();
  if (page.status !== null) return;
  page.blind = true;
  program?.SDL2?.audioContext?.suspend();
  const saved = keepsSaves && !playerFiles.failure ? ' Your game is saved.' : '';
  element('headline').textContent = `The browser has taken its graphics away, and the game waits for them.${saved}`;
  element('panel').hidden = element('again').hidden = false;
  bar.hidden = true;
}

function regainGraphics() {
  page.blind = false;
  betweenPictures()?._takt_renew_graphics();
  matchSound();
}

async function importChosen() {
  const [file] = chooser.files ?? [];
  if (!file) return;
  // The start of a file is enough for the game to say what is wrong with one that is too large.
  page.toImport = new Uint8Array(await (file.size > largestImport ? file.slice(0, 1024) : file).arrayBuffer());
  betweenPictures()?._takt_import_saves(page.toImport.length);
  page.toImport = new Uint8Array();
  chooser.value = '';
}

// A browser allows sound only after a key or a click, and not after every key, so each one tries.
function matchSound() {
  const sound = program?.SDL2?.audioContext;
  if (document.hidden) sound?.suspend();
  else if (page.status === null && !page.blind && sound?.state !== 'running') sound?.resume();
}

function storeProgress() {
  betweenPictures()?._takt_store_progress();
  page.flushed();
}

// SDL would swallow every key, also those that a player needs to reload or to leave.
/** @param {KeyboardEvent} event */
function spareBrowserKeys(event) {
  const inField = element('company').contains(/** @type {Node} */ (event.target instanceof Node ? event.target : null));
  if (inField || ['F5', 'F11', 'F12'].includes(event.key) || event.metaKey || page.status !== null) event.stopImmediatePropagation();
  if (event.type !== 'keydown' || !(event.ctrlKey || event.key === 'Tab')) return;
  // These are the browser's unless the game binds them, which it can say once SDL has read the key.
  const swallow = event.preventDefault.bind(event);
  event.preventDefault = () => { if (betweenPictures()?._takt_uses_last_key()) swallow(); };
}

for (const type of ['keydown', 'pointerdown', 'pointerup', 'gamepadconnected']) addEventListener(type, matchSound, true);
for (const type of /** @type {const} */ (['keydown', 'keypress'])) addEventListener(type, spareBrowserKeys, true);
document.addEventListener('visibilitychange', matchSound);
// A page is hidden before it is closed or reloaded, and a browser may end a hidden one with no further word.
document.addEventListener('visibilitychange', () => document.hidden && storeProgress());
addEventListener('pagehide', storeProgress);
addEventListener('pagehide', () => page.lines.closeAll());
addEventListener('beforeunload', event => unclaimed.size > 0 && event.preventDefault());
// SDL also swallows the click that would give a page in a frame the keyboard.
addEventListener('pointerdown', () => focus());
element('canvas').addEventListener('contextmenu', event => event.preventDefault());
element('canvas').addEventListener('webglcontextlost', loseGraphics);
element('canvas').addEventListener('webglcontextrestored', regainGraphics);
addEventListener('error', survive);

element('again').onclick = () => location.reload();
element('stop').onclick = () => { page.stopping = true; };
element('export').onclick = () => betweenPictures()?._takt_export_saves();
element('import').onclick = () => chooser.click();
chooser.onchange = importChosen;
// The keys stay the game's.
element('tools').addEventListener('click', ({target}) => {
  if (!(target instanceof HTMLInputElement)) /** @type {HTMLElement} */ (document.activeElement).blur();
});

start().catch(fail);
