// What the page's scripts use of Emscripten's program, and what they give to one another.

interface Files {
  analyzePath(path: string, keepLastLink?: boolean): {exists: boolean, object: object | null};
  destroyNode(node: object): void;
  isDir(mode: number): boolean;
  isFile(mode: number): boolean;
  lstat(path: string): {mode: number, ino: number, size: number, mtime: Date};
  mkdirTree(path: string): void;
  readdir(path: string): string[];
  readFile(path: string): Uint8Array<ArrayBuffer>;
  rename: (from: string, to: string) => void;
  unlink(path: string): void;
  writeFile(path: string, bytes: Uint8Array): void;
}

interface Program {
  FS: Files;
  SDL2?: {audioContext?: AudioContext};
  callMain(words: string[]): number;
  _takt_store_progress(): void;
  _takt_renew_graphics(): void;
  _takt_tick_unseen(): void;
  _takt_uses_last_key(): number;
  _takt_work_on_files(): void;
  _takt_export_saves(): void;
  _takt_import_saves(size: number): void;
}

interface FileListener {
  /** Has the game do its work on the files, or hear how that went. */
  work(): void;
  /** Why files cannot be stored, or an empty text once they can. */
  warn(failure: string): void;
  stored(): void;
}

interface Download {
  path: string;
  url: string;
  /** 0 if it is not known. */
  size: number;
}

interface Manifest {
  name: string;
  identity: string;
  wasm: Download;
  files: Download[];
}

interface Window {
  takt: object;
  taktProgram?: (settings: object) => Promise<Program>;
}
