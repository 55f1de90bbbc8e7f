/* exported mendRename, stampsIn, writeFile */

// Emscripten's files, which lie in memory.

/**
 * Each file under `folder`, with a text that changes when it is written or replaced.
 * @param {Files} FS
 * @param {string} folder
 * @returns {[string, string][]}
 */
function stampsIn(FS, folder) {
  if (!FS.analyzePath(folder).exists) return [];
  return FS.readdir(folder).filter(name => name !== '.' && name !== '..').flatMap(name => {
    const path = `${folder}/${name}`;
    const {mode, ino, size, mtime} = FS.lstat(path);
    if (FS.isDir(mode)) return stampsIn(FS, path);
    return FS.isFile(mode) ? [[path, `${ino} ${size} ${mtime.getTime()}`]] : [];
  });
}

/**
 * @param {Files} FS
 * @param {string} path
 * @param {Uint8Array} bytes
 */
function writeFile(FS, path, bytes) {
  FS.mkdirTree(path.slice(0, path.lastIndexOf('/')));
  FS.writeFile(path, bytes);
}

/**
 * Emscripten 3.1.58 leaves a file that `rename` has replaced in its table of names. Once the new file is removed,
 * the old one is found again.
 * @param {Files} FS
 */
function mendRename(FS) {
  const {rename} = FS;
  FS.rename = (from, to) => {
    const replaced = FS.analyzePath(to, true).object;
    rename(from, to);
    if (replaced && replaced !== FS.analyzePath(to, true).object) FS.destroyNode(replaced);
  };
}
