import {spawn} from 'node:child_process';
import {lookup} from 'node:dns/promises';
import {once} from 'node:events';
import {existsSync} from 'node:fs';
import {createServer} from 'node:http';
import {connect} from 'node:net';
import {networkInterfaces} from 'node:os';
import {join} from 'node:path';
import {setTimeout as sleep} from 'node:timers/promises';
import {fileURLToPath} from 'node:url';
import {parseArgs} from 'node:util';
import {serveBrowsers} from './browsers.js';
import {bindUdp, serveDesktops} from './desktops.js';
import {serveFile} from './files.js';
import {limits} from './protocol.js';
import {Rooms} from './rooms.js';

const usage = `./relay --listen ADDRESS:PORT [FOLDER]   without TLS, to try on one machine or a LAN
./relay DOMAIN [FOLDER]                  for the internet, with HTTPS
FOLDER is an unpacked web game. Once the relay is ready, it prints: relay URL`;

/** Browsers call no port below 1024. */
const channelPortOfDomain = 3478;

/**
 * @param {string} cause
 * @param {number} status
 * @returns {never}
 */
function quit(cause, status) {
  console.error(cause);
  process.exit(status);
}

function readArguments() {
  const options = /** @type {const} */ ({listen: {type: 'string'}, help: {type: 'boolean', short: 'h'}});
  const {values: {listen, help}, positionals} = parseArgs({options, allowPositionals: true});
  if (help) {
    console.log(usage);
    process.exit(0);
  }
  const [place, folder, ...more] = listen === undefined ? positionals : [listen, ...positionals];
  if (place === undefined || more.length > 0) throw new Error('Give an address or a domain, and at most one folder.');
  const [, name, port] = /^(?:https?:\/\/)?(\[[\da-f:.]+\]|[\w.-]+)(?::(\d{1,5}))?\/?$/i.exec(place.trim()) ?? [];
  if (!name || Number(port) > 65535 || (listen !== undefined && !port))
    throw new Error(listen === undefined ? 'That is no domain, like play.example.org.' : '--listen needs an address and a port, like 127.0.0.1:8000.');
  if (folder !== undefined && !existsSync(join(folder, 'index.html')))
    throw new Error(`${folder} holds no index.html. Unzip there what ./package GAME web has made.`);
  return {secure: listen === undefined, name: name.toLowerCase(), port: Number(port ?? 443), folder};
}

/** @param {string} address */
async function freeUdpPort(address) {
  const socket = await bindUdp(address, 0);
  const {port} = socket.address();
  await once(socket.close(), 'close');
  return port;
}

/**
 * Caddy gets the certificate, and passes pages and WebSockets on. When one of the two ends, so does the other.
 * @param {string} name
 * @param {number} port
 * @param {number} upstream
 */
async function startCaddy(name, port, upstream) {
  const caddy = spawn('caddy', ['run', '--adapter', 'caddyfile', '--config', fileURLToPath(new URL('Caddyfile', import.meta.url))], {
    stdio: ['ignore', 'ignore', 'inherit'], env: {...process.env, RELAY_SITE: `https://${name}:${port}`, RELAY_UPSTREAM: `127.0.0.1:${upstream}`}});
  caddy.on('error', () => quit('Caddy cannot be started. Install it, or run ./relay, which does.', 1));
  caddy.on('exit', () => quit(`Caddy has stopped. If another web server has the port ${port}, stop that one.`, 1));
  process.on('exit', () => caddy.kill());
  for (let open = false; !open;) {
    await sleep(300);
    const probe = connect(port, '127.0.0.1');
    open = await once(probe, 'connect').then(() => true, () => false);
    probe.destroy();
  }
}

/** @param {ReturnType<typeof readArguments>} settings */
async function start({secure, name, port, folder}) {
  const addresses = (await lookup(name.replace(/[[\]]/g, ''), {all: true})).map(each => each.address);
  const everywhere = addresses.some(address => address.includes(':')) ? '::' : '0.0.0.0';
  const bound = secure ? everywhere : addresses.find(address => !address.includes(':')) ?? addresses[0];

  const server = createServer((request, response) => serveFile(folder, request, response).catch(() => response.destroy()));
  Object.assign(server, {maxConnections: limits.members, headersTimeout: 10_000, requestTimeout: 10_000, timeout: 60_000});
  await once(secure ? server.listen(0, '127.0.0.1') : server.listen(port, bound), 'listening');
  const served = /** @type {import('node:net').AddressInfo} */ (server.address()).port;

  const rooms = new Rooms();
  setInterval(() => rooms.sweep(), 5000);
  serveDesktops(await bindUdp(bound, secure ? port : served), rooms);
  const channels = {bound, port: secure && port === 443 ? channelPortOfDomain : await freeUdpPort(bound)};
  serveBrowsers(server, rooms, ({socket, headers}) => secure
    ? {address: String(headers['x-forwarded-for']), place: {...channels, named: addresses}}
    : {address: String(socket.remoteAddress), place: {...channels, named: [String(socket.localAddress).replace('::ffff:', '')]}});

  if (secure) await startCaddy(name, port, served);
  const outside = Object.values(networkInterfaces()).flat().find(each => each?.family === 'IPv4' && !each.internal);
  const shown = !secure && bound === everywhere ? outside?.address ?? '127.0.0.1' : name;
  console.log(`relay ${new URL(secure ? `https://${name}:${port}` : `http://${shown}:${served}`).origin}`);
}

/** @type {Record<string, string>} */
const cures = {
  EADDRINUSE: 'Another program has that port. Stop it, or give another port.',
  EADDRNOTAVAIL: 'That is not an address of this machine.',
  EACCES: 'A port below 1024 needs root, or the service that docs/relay.md shows.',
  ENOTFOUND: 'That name has no address. Give it one in your DNS first.',
  EAI_AGAIN: 'That name cannot be looked up just now.',
};

for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP']) process.on(signal, () => process.exit(0));
const settings = await Promise.resolve().then(readArguments).catch(error => quit(`${error.message}\n${usage}`, 2));
await start(settings).catch(error => quit(`The relay cannot start (${error.message}). ${cures[error.code] ?? ''}`, 1));
