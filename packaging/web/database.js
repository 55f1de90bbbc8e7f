/* exported Database */

// The site's IndexedDB, as one store of keys and bytes. A browser may refuse it, close it unasked or never
// answer, so each use has a time limit, and opens it again if need be.
class Database {
  static #patience = 4000;  // in milliseconds

  /** @type {IDBDatabase | null} */ #connection = null;
  /** @type {Promise<IDBDatabase> | null} */ #opening = null;
  /** @type {unknown} */ #refusal = null;  // of the latest attempt to open it

  /**
   * Gives the store to `work`, which must commit or leave a request open. It ends once all is on the disk.
   * With a live connection `work` runs at once, since the page may be closing.
   * @param {(store: IDBObjectStore) => void} work
   */
  async transact(work) {
    const transaction = this.#begin() ?? Database.#beginOn(await this.#open());
    const ended = new Promise((resolve, reject) => {
      transaction.oncomplete = resolve;
      transaction.onabort = () => reject(transaction.error ?? new Error('it gives no reason'));
    });
    try {
      work(transaction.objectStore('files'));
      await Database.#inTime(ended, 4);
    } catch (error) {
      ended.catch(() => {});
      try {
        transaction.abort();
      } catch { /* it has ended by itself */ }
      throw error;
    }
  }

  #begin() {
    try {
      return this.#connection && Database.#beginOn(this.#connection);
    } catch {
      return this.#connection = null;
    }
  }

  /** @param {IDBDatabase} connection */
  static #beginOn(connection) { return connection.transaction('files', 'readwrite', {durability: 'strict'}); }

  // After one refusal nobody waits for the next attempt, or each save would take as long as the time limit.
  async #open() {
    const opening = this.#opening ??= this.#connect().finally(() => { this.#opening = null; });
    opening.catch(() => {});
    if (this.#refusal) throw this.#refusal;
    try {
      return await Database.#inTime(opening);
    } catch (error) {
      throw this.#refusal = error;
    }
  }

  async #connect() {
    const request = indexedDB.open('takt', 1);
    request.onupgradeneeded = () => request.result.createObjectStore('files');
    await new Promise((resolve, reject) => {
      request.onsuccess = resolve;
      request.onerror = () => reject(request.error);
    });
    const connection = request.result;
    connection.onversionchange = () => connection.close();
    connection.onclose = () => this.#open().catch(() => {});
    this.#refusal = null;
    return this.#connection = connection;
  }

  /**
   * @template T
   * @param {Promise<T>} promise
   * @returns {Promise<T>}
   */
  static #inTime(promise, factor = 1) {
    return new Promise((resolve, reject) => {
      const timer = setTimeout(() => reject(new Error('its storage does not answer')), factor * Database.#patience);
      promise.then(resolve, reject).finally(() => clearTimeout(timer));
    });
  }
}
