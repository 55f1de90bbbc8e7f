// Keeps the player's folder, which the game sees as ordinary files, in IndexedDB. A file's key is its path.
// The path holds the game's name and not the page's address, so a new build finds the old one's saves.
//
// Emscripten's IDBFS makes the database equal to one tab's files, and so deletes what another tab has saved.
// This writes only what this tab has changed.
class PlayerFiles {
  #database = null;
  #unavailable = null;  // why there is no database
  #found = new Map();   // path -> bytes, as at the page's start
  #folders = new Set();
  #seen = new Map();    // path -> stamp, as at the last look
  #unstored = new Set();
  #writing = 0;
  #failure = '';

  // `warn` is told why files cannot be stored, and is given an empty text once they can.
  constructor(warn) { this.warn = warn; }

  async open() {
    const result = request => new Promise((resolve, reject) => {
      request.onsuccess = () => resolve(request.result);
      request.onerror = () => reject(request.error);
    });
    try {
      const opening = indexedDB.open('takt', 1);
      opening.onupgradeneeded = () => opening.result.createObjectStore('files');
      const database = await result(opening);
      const store = database.transaction('files').objectStore('files');
      const [paths, contents] = await Promise.all([result(store.getAllKeys()), result(store.getAll())]);
      this.#found = new Map(paths.map((path, i) => [path, contents[i]]));
      this.#database = database;  // only now, so that what could not be read is never overwritten
    } catch (error) {
      this.#unavailable = error;
    }
  }

  keep(FS, folder) {
    if (this.#folders.has(folder)) return;
    this.#folders.add(folder);
    for (const [path, bytes] of this.#found)
      if (path.startsWith(`${folder}/`)) writeFile(FS, path, bytes);
    for (const [path, stamp] of stampsIn(FS, folder)) this.#seen.set(path, stamp);
  }

  // Starts to store what has changed. Gives null while that lasts, then why it failed, or an empty text.
  flush(FS) {
    const before = this.#seen;
    this.#seen = new Map([...this.#folders].flatMap(folder => stampsIn(FS, folder)));
    const changed = [...before.keys(), ...this.#seen.keys()].filter(path => before.get(path) !== this.#seen.get(path));
    if (changed.length > 0) this.#store(FS, new Set([...changed, ...this.#unstored]));
    return this.#writing > 0 ? null : this.#failure;
  }

  // One transaction, so that the files are replaced whole or not at all.
  async #store(FS, paths) {
    ++this.#writing;
    this.#unstored.clear();
    try {
      if (!this.#database) throw this.#unavailable;
      const transaction = this.#database.transaction('files', 'readwrite', {durability: 'strict'});
      const store = transaction.objectStore('files');
      for (const path of paths) {
        if (this.#seen.has(path)) store.put(FS.readFile(path), path);
        else store.delete(path);
      }
      await new Promise((resolve, reject) => {
        transaction.oncomplete = resolve;
        transaction.onabort = () => reject(transaction.error);
        transaction.commit();  // at once, as the page may be closing
      });
      if (this.#unstored.size === 0) this.#failure = '';
    } catch (error) {
      for (const path of paths) this.#unstored.add(path);
      this.#failure = `The browser does not keep saves and settings: ${error?.message || error?.name || 'it gives no reason'}`;
    }
    --this.#writing;
    this.warn(this.#failure);
  }
}

// Each file under `folder`, with a text that changes when it is written or replaced.
function stampsIn(FS, folder) {
  if (!FS.analyzePath(folder).exists) return [];
  return FS.readdir(folder).filter(name => name !== '.' && name !== '..').flatMap(name => {
    const path = `${folder}/${name}`;
    const {mode, ino, size, mtime} = FS.lstat(path);
    if (FS.isDir(mode)) return stampsIn(FS, path);
    return FS.isFile(mode) ? [[path, `${ino} ${size} ${mtime.getTime()}`]] : [];
  });
}

function writeFile(FS, path, bytes) {
  FS.mkdirTree(path.slice(0, path.lastIndexOf('/')));
  FS.writeFile(path, bytes);
}
