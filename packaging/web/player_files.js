/* global Database, stampsIn, writeFile */
/* exported PlayerFiles */

// Keeps the player's folder, which the game sees as ordinary files, in IndexedDB. A file's key is the game's
// identity and its path, so a new build finds the old one's saves at any address.
//
// Saves and settings change only while the files are *held*: within one transaction they are brought up to date,
// the game works on them, and what it changed is stored. So no other tab comes between. Whatever else is written,
// such as the save of a page that is closing, is stored as it is, with nothing to wait for.
class PlayerFiles {
  #database = new Database();
  #prefix;
  #listener;
  /** @type {Files | null} */ #FS = null;
  /** @type {Set<string>} */ #folders = new Set();

  /** @type {Map<string, Uint8Array> | null} */ #found = null;  // by path, as last read. Null if never
  #adopted = false;  // the files that were stored with no identity have been copied
  /** @type {string | null} */ #revision = null;  // which each writer changes. Null if the files may differ
  /** @type {Map<string, string>} */ #seen = new Map();  // path -> stamp, as at the last look
  /** @type {Set<string>} */ #unstored = new Set();

  #wanted = false;
  #held = false;
  #transactions = 0;  // that are under way
  #plainWrites = 0;   // ever
  #proven = false;    // there is room, as far as is known
  #failures = {held: '', plain: ''};

  /**
   * @param {string} identity
   * @param {FileListener} listener
   */
  constructor(identity, listener) {
    this.#prefix = `${identity}:`;
    this.#listener = listener;
  }

  // A failure shows later, in a game that keeps a folder.
  async open() {
    await this.#database.transact(store => this.#read(store, () => {})).catch(() => {});
  }

  /**
   * @param {Files} FS
   * @param {string} folder
   */
  keep(FS, folder) {
    if (this.#folders.has(folder)) return;
    this.#FS = FS;
    this.#folders.add(folder);
    for (const [path, bytes] of this.#found ?? []) if (path.startsWith(`${folder}/`)) writeFile(FS, path, bytes);
    for (const [path, stamp] of stampsIn(FS, folder)) this.#seen.set(path, stamp);
    this.hold();
  }

  // True while the files are held. Otherwise it asks for that, and `listener.work` is called then.
  hold() {
    if (this.#held) return true;
    this.#wanted = true;
    queueMicrotask(() => this.#holdIfWanted());
    return false;
  }

  /**
   * In between, the files count as held. What changes then is undone when they next really are.
   * @param {boolean} begins
   */
  rehearse(begins) {
    if (begins) this.flush();
    else this.#changes();
    this.#held = begins;
    this.#revision = null;
  }

  // Starts to store what has changed. Gives null while that lasts, then why it failed, or an empty text.
  flush() {
    if (this.#held) return null;
    const changed = this.#changes();
    for (const path of changed) this.#unstored.add(path);
    if (changed.length > 0) this.#storePlainly();
    return this.#transactions > 0 ? null : this.failure;
  }

  get failure() { return this.#failures.held || this.#failures.plain; }

  #changes() {
    const FS = this.#FS, before = this.#seen;
    if (FS) this.#seen = new Map([...this.#folders].flatMap(folder => stampsIn(FS, folder)));
    return [...new Set([...before.keys(), ...this.#seen.keys()])].filter(path => before.get(path) !== this.#seen.get(path));
  }

  /**
   * @param {IDBObjectStore} store
   * @param {() => void} then
   */
  #read(store, then) {
    /** @type {(start: string, use: (files: Map<string, Uint8Array>) => void) => void} */
    const readAll = (start, use) => {
      const range = IDBKeyRange.bound(start, `${start}\uffff`);
      const keys = store.getAllKeys(range), values = store.getAll(range);
      values.onsuccess = () => use(new Map(keys.result.map((key, i) => [`/${String(key).slice(start.length)}`, values.result[i]])));
    };
    const revision = store.get(`${this.#prefix}revision`), adopted = store.get(`${this.#prefix}adopted`);
    adopted.onsuccess = () => {
      if (this.#revision !== null && revision.result === this.#revision) return then();
      readAll(`${this.#prefix}/`, own => {
        /** @type {(older: Map<string, Uint8Array>) => void} */
        const take = older => {
          if (!this.#found) for (const path of [...older.keys(), ...own.keys()]) this.#unstored.delete(path);
          this.#found = new Map([...older, ...own]);
          this.#adopted = !!adopted.result;
          this.#revision = revision.result ?? null;
          this.#mirror();
          then();
        };
        if (adopted.result) take(new Map());
        else readAll('/', take);
      });
    };
  }

  // Makes the folders equal to what was found, but for what this tab has yet to store.
  #mirror() {
    const FS = this.#FS, found = this.#found;
    if (!FS || !found) return;
    for (const path of this.#changes()) this.#unstored.add(path);
    for (const path of this.#seen.keys()) if (!found.has(path) && !this.#unstored.has(path)) FS.unlink(path);
    for (const [path, bytes] of found) {
      if (!this.#isKept(path) || this.#unstored.has(path)) continue;
      if (!this.#seen.has(path) || indexedDB.cmp(FS.readFile(path), bytes) !== 0) writeFile(FS, path, bytes);
    }
    this.#changes();
  }

  /** @param {string} path */
  #isKept(path) { return [...this.#folders].some(folder => path.startsWith(`${folder}/`)); }

  /**
   * @param {IDBObjectStore} store
   * @param {Iterable<string>} paths
   */
  #write(store, paths) {
    for (const path of paths) {
      if (this.#FS && this.#seen.has(path)) store.put(this.#FS.readFile(path), this.#prefix + path);
      else store.delete(this.#prefix + path);
    }
    const revision = crypto.getRandomValues(new Uint32Array(2)).join();
    store.put(revision, `${this.#prefix}revision`);
    return revision;
  }

  // What could not be read is never overwritten, so until then it waits for the files to be held.
  async #storePlainly() {
    if (!this.#found) return void this.hold();
    const paths = [...this.#unstored];
    ++this.#plainWrites;
    await this.#attempt('plain', store => {
      this.#write(store, paths);
      store.transaction.commit();
      this.#revision = null;
    }, () => paths.forEach(path => this.#unstored.delete(path)));
  }

  async #holdIfWanted() {
    this.flush();
    if (!this.#wanted || this.#transactions > 0) return;
    this.#wanted = false;
    const plainWrites = this.#plainWrites;
    /** @type {string[] | null} */ let written = null;
    /** @type {string[]} */ let unstored = [];

    await this.#attempt('held', store => this.#read(store, () => {
      // One that has begun since lies behind this transaction, and would undo what is done here.
      if (plainWrites !== this.#plainWrites) return void (this.#wanted = true);
      unstored = [...this.#unstored];
      written = this.#work();
      const older = this.#adopted ? [] : [...this.#found?.keys() ?? []].filter(path => this.#isKept(path));
      const paths = new Set([...older, ...this.#unstored, ...written]);
      if (!this.#adopted) store.put(true, `${this.#prefix}adopted`);
      if (paths.size > 0 || !this.#adopted) this.#revision = this.#write(store, paths);
      this.#probe(store, paths.size > 0);
      store.transaction.commit();
    }), () => {
      if (!written) return;
      this.#adopted = true;
      for (const path of unstored) this.#unstored.delete(path);
      this.#failures.plain = '';
      if (written.length > 0) this.#listener.stored();
    }, () => {
      // The game goes on with the files in memory. It hears of the failure, and will do its work again.
      if (!written) this.#work();
      this.#revision = null;
      this.#proven = false;
    });
  }

  // Gives the paths that the game has changed.
  #work() {
    for (const path of this.#changes()) this.#unstored.add(path);
    this.#held = true;
    try {
      this.#listener.work();
    } finally {
      this.#held = false;
    }
    return this.#changes();
  }

  /**
   * Finds a full storage before the player has anything to lose. It is noise, which cannot be compressed.
   * @param {IDBObjectStore} store
   * @param {boolean} writesAnyway
   */
  #probe(store, writesAnyway) {
    const key = `${this.#prefix}probe`;
    if (this.#proven || writesAnyway) store.delete(key);
    else store.put(crypto.getRandomValues(new Uint8Array(1 << 14)), key);
    this.#proven = true;
  }

  /**
   * @param {'held' | 'plain'} kind
   * @param {(store: IDBObjectStore) => void} work
   * @param {() => void} succeeded
   * @param {() => void} failed
   */
  async #attempt(kind, work, succeeded, failed = () => {}) {
    ++this.#transactions;
    try {
      await this.#database.transact(work);
      this.#failures[kind] = '';
      succeeded();
    } catch (error) {
      const {name, message} = /** @type {Error} */ (error);
      const reason = name === 'QuotaExceededError' ? 'its storage is full' : message || name;
      this.#failures[kind] = `This browser is not keeping your saves and settings: ${reason}`;
      failed();
    }
    if (--this.#transactions > 0) return;
    this.#listener.warn(this.failure);
    this.#listener.work();  // to hear the result, before the next transaction has another
    this.#holdIfWanted();
  }
}
