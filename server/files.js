import {createReadStream} from 'node:fs';
import {readFile, realpath, stat} from 'node:fs/promises';
import {extname, join, sep} from 'node:path';
import {pipeline} from 'node:stream/promises';

/** A page fetches all others as plain bytes. */
const types = new Map([['.html', 'text/html; charset=utf-8'], ['.js', 'text/javascript'], ['.png', 'image/png'],
                       ['.txt', 'text/plain; charset=utf-8']]);

const withoutGame = 'To join your friend, start the game, choose to play together, and paste the link that led you here.\n';

/**
 * The file that a URL names. It throws for one that is hidden or, even by a link, outside the folder.
 * @param {string} folder
 * @param {string} url
 */
async function fileFor(folder, url) {
  const path = decodeURIComponent(url.split('?')[0]);
  const root = await realpath(folder);
  const file = await realpath(join(root, path.endsWith('/') ? `${path}index.html` : path));
  const facts = await stat(file);
  const inside = file.startsWith(root + sep) && !file.slice(root.length).includes(`${sep}.`);
  if (!inside || /[/\\]\./.test(path) || !facts.isFile()) throw new Error('It is not served.');
  return {file, size: facts.size, tag: `"${facts.size}-${facts.mtimeMs}"`};
}

/**
 * Serves an unpacked web game.
 * @param {string | undefined} folder
 * @param {import('node:http').IncomingMessage} request
 * @param {import('node:http').ServerResponse} response
 */
export async function serveFile(folder, request, response) {
  response.setHeader('X-Content-Type-Options', 'nosniff').setHeader('Content-Type', 'text/plain; charset=utf-8');
  if (request.method !== 'GET' && request.method !== 'HEAD') return response.writeHead(405, {Allow: 'GET, HEAD'}).end();
  if (!folder && request.url?.split('?')[0] === '/') return response.end(withoutGame);
  const found = folder && await fileFor(folder, request.url ?? '').catch(() => null);
  if (!found) return response.writeHead(404).end('There is no such file.\n');

  const {file, size, tag} = found;
  response.setHeader('Content-Type', types.get(extname(file)) ?? 'application/octet-stream');
  response.setHeader('Cache-Control', 'no-cache').setHeader('ETag', tag);
  if (request.headers['if-none-match'] === tag) return response.writeHead(304).end();
  // This is how a page learns that its server is a relay.
  if (extname(file) === '.html') return response.end((await readFile(file, 'utf8')).replace('data-relay="elsewhere"', 'data-relay="here"'));
  response.setHeader('Content-Length', size);
  return request.method === 'HEAD' ? response.end() : pipeline(createReadStream(file), response);
}
