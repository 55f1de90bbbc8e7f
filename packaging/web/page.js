// Loads the game, starts it, and is its desktop: host/src/browser.hpp says what the host asks of `page`.
const element = id => document.getElementById(id);
const manifest = JSON.parse(element('manifest').textContent);
const lastPart = path => path.split('/').pop();

const printed = [];
const playerFiles = new PlayerFiles(text => Object.assign(element('warning'), {textContent: text, hidden: !text}));
const command = commandLine(new URLSearchParams(location.search));
let program = null;

const page = window.takt = {
  started: false,
  frame: null,
  status: null,
  report: '',
  playsSound: () => program.SDL2?.audioContext?.state === 'running',
  keepFolder: folder => playerFiles.keep(program.FS, folder),
  flushed: () => playerFiles.flush(program.FS),
  ticked() {
    element('panel').hidden = true;
    page.flushed();
  },
  end,
};

// The address gives the flags: index.html?seed=7&replay=bug.replay. A link can come from anyone, so it reads
// only from the page's own server, and writes nowhere but in a folder that is not kept.
function commandLine(query) {
  const words = [], inputs = [], outputs = [];
  for (const [flag, value] of query) {
    if (flag === 'headless') {
      words.push('--headless');
    } else if (['frames', 'seed', 'listen', 'join', 'code'].includes(flag)) {
      words.push(`--${flag}=${value}`);
    } else if (['script', 'replay', 'load'].includes(flag)) {
      inputs.push({path: `given/${flag}/${lastPart(value)}`, url: value, size: 0});
      words.push(`--${flag}=/${inputs.at(-1).path}`);
    } else if (['record', 'save', 'screenshot'].includes(flag)) {
      outputs.push(`/written/${lastPart(value)}`);
      words.push(`--${flag}=${outputs.at(-1)}`);
    }
  }
  return {words, inputs, outputs};
}

async function download({path, url, size}) {
  try {
    const response = await fetch(url, {mode: 'same-origin'});
    if (!response.ok) throw new Error(`the server answers ${response.status}`);
    const chunks = [];
    for (let reader = response.body.getReader(), chunk; (chunk = (await reader.read()).value);) {
      chunks.push(chunk);
      if (size > 0) element('progress').value += chunk.length;
    }
    const bytes = new Uint8Array(await new Blob(chunks).arrayBuffer());
    if (size > 0 && bytes.length !== size) throw new Error(`it has ${bytes.length} bytes, not ${size}`);
    return bytes;
  } catch (error) {
    throw new Error(`${size > 0 ? path : url}: cannot be loaded: ${error.message}.`);
  }
}

function unpack(bytes) {
  return new Response(new Blob([bytes]).stream().pipeThrough(new DecompressionStream('deflate'))).arrayBuffer();
}

async function start() {
  if (location.protocol === 'file:')
    throw new Error('A browser loads this game only from a web server. To try it, run "python3 -m http.server" in its folder.');
  if (!window.taktProgram) throw new Error(`${manifest.name}.js: cannot be loaded.`);
  const files = [...manifest.files, ...command.inputs];
  element('progress').max = files.reduce((sum, file) => sum + file.size, manifest.wasm.size);
  const [wasmBinary, contents] =
      await Promise.all([download(manifest.wasm).then(unpack), Promise.all(files.map(download)), playerFiles.open()]);

  const printer = show => line => {
    if (printed.push(line) > 50) printed.shift();
    show(line);
  };
  program = await taktProgram({wasmBinary, page, canvas: element('canvas'), thisProgram: `/${manifest.name}`,
                               print: printer(console.log), printErr: printer(console.warn)});
  files.forEach((file, i) => writeFile(program.FS, `/${file.path}`, contents[i]));
  program.FS.mkdirTree('/written');
  try {
    end(program.callMain(command.words));
  } catch (error) {
    if (!page.started) throw error;  // otherwise this is how host/src/web/loop.cpp leaves `main`
  }
}

function end(status) {
  if (page.status !== null) return;
  page.status = status;
  const told = status !== 0 || command.words.includes('--headless');
  const details = page.report || (told ? printed.join('\n') : '');
  element('headline').textContent = status === 0 ? 'The game has ended.' : 'Sorry, the game cannot go on.';
  element('details').textContent = details;
  element('progress').hidden = true;
  element('panel').hidden = element('again').hidden = false;
  element('again').onclick = () => location.reload();
  if (!program) return;
  program.SDL2?.audioContext?.suspend();
  page.flushed();
  // The report of a fault names its replay on a line of its own.
  for (const path of [...command.outputs, ...details.split('\n').filter(line => line.endsWith('.replay'))])
    offer(path);
}

function offer(path) {
  const {FS} = program;
  if (!FS.analyzePath(path).exists || !FS.isFile(FS.stat(path).mode)) return;
  element('files').append(Object.assign(document.createElement('a'), {
    href: URL.createObjectURL(new Blob([FS.readFile(path)])),
    download: lastPart(path),
    textContent: `Download ${lastPart(path)}`,
  }));
}

function fail(error) {
  page.report ||= error?.message || String(error);
  end(1);
}

// A browser allows sound only after a key or a click, and not after every key, so each one tries.
function matchSound() {
  const sound = program?.SDL2?.audioContext;
  if (document.hidden) sound?.suspend();
  else if (page.status === null && sound?.state !== 'running') sound?.resume();
}

// A page is hidden before it is closed or reloaded, and a browser may end a hidden one with no further word.
function storeProgress() {
  if (!document.hidden || !page.started || page.status !== null) return;
  program._takt_hidden();
  page.flushed();
}

// SDL would swallow every key, also those that a player needs to reload or to leave.
function spareBrowserKeys(event) {
  if (['F5', 'F11', 'F12'].includes(event.key) || event.metaKey || page.status !== null) event.stopImmediatePropagation();
}

for (const type of ['keydown', 'pointerdown', 'pointerup', 'gamepadconnected']) addEventListener(type, matchSound, true);
for (const type of ['keydown', 'keypress']) addEventListener(type, spareBrowserKeys, true);
for (const listener of [matchSound, storeProgress]) document.addEventListener('visibilitychange', listener);
// SDL also swallows the click that would give a page in a frame the keyboard.
addEventListener('pointerdown', () => focus());
element('canvas').addEventListener('contextmenu', event => event.preventDefault());
element('canvas').addEventListener('webglcontextlost', () => fail('The browser has taken its graphics away.'));
addEventListener('error', event => fail(event.error ?? event.message));

start().catch(fail);
