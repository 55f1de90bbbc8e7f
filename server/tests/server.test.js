import assert from 'node:assert/strict';
import {spawnSync} from 'node:child_process';
import {once} from 'node:events';
import {mkdirSync, mkdtempSync, rmSync, symlinkSync, writeFileSync} from 'node:fs';
import {get} from 'node:http';
import {tmpdir} from 'node:os';
import {join} from 'node:path';
import {text} from 'node:stream/consumers';
import {test} from 'node:test';
import WebSocket from 'ws';
import {End, Kind} from '../protocol.js';
import {Player, main, startRelay} from './players.js';

async function relayFor(context, ...more) {
  const {child, port} = await startRelay(...more);
  context.after(() => child.kill());
  return port;
}

async function enterBySocket(player, port) {
  const socket = new WebSocket(`ws://127.0.0.1:${port}`);
  await once(socket, 'open');
  socket.send(player.enter());
  assert.equal((await once(socket, 'message'))[0][0], Kind.entered);
  return socket;
}

test('it serves its folder, and nothing outside it or hidden', {timeout: 60_000}, async context => {
  const outside = mkdtempSync(join(tmpdir(), 'relay-'));
  context.after(() => rmSync(outside, {recursive: true}));
  const folder = join(outside, 'game');
  mkdirSync(join(folder, '.git'), {recursive: true});
  writeFileSync(join(folder, 'index.html'), '<html data-relay="elsewhere">');
  writeFileSync(join(folder, 'é b.txt'), 'a note');
  for (const file of ['secret', 'game-secret', 'game/.git/config']) writeFileSync(join(outside, file), 'secret');
  symlinkSync('../game-secret', join(folder, 'link'));
  symlinkSync('.git', join(folder, 'history'));
  const port = await relayFor(context, folder);
  const ask = async path => {
    const [response] = await once(get({host: '127.0.0.1', port, path, agent: false}), 'response');
    return `${response.statusCode} ${await text(response)}`;
  };

  for (const path of ['/../secret', '/%2e%2e/secret', '/..%2fsecret', '/link', '/.git/config', '/history/config', '/%00', '/%', `/${outside}/secret`])
    assert.equal(await ask(path), '404 There is no such file.\n', path);
  assert.equal(await ask('/?seed=1'), '200 <html data-relay="here">');
  assert.equal(await ask('/%C3%A9%20b.txt?12'), '200 a note');
});

test('a page plays with a desktop, outlasts a broken socket, and is gone when it closes', {timeout: 60_000}, async context => {
  const port = await relayFor(context);
  const host = new Player(), guest = new Player(host.room);
  const desktop = await host.enterByUdp(port);
  context.after(() => desktop.close());
  const numbers = new Set();
  for (const end of [socket => socket.terminate(), socket => socket.close(1001)]) {
    const socket = await enterBySocket(guest, port);
    socket.send(guest.send('input'));
    const [message] = await once(desktop, 'message');
    assert.deepEqual([message[0], String(message.subarray(End.member))], [Kind.deliver, 'input']);
    numbers.add(message.readUInt32BE(End.tag));
    end(socket);
  }
  assert.equal((await once(desktop, 'message'))[0][0], Kind.gone);
  assert.equal(numbers.size, 1);
});

test('a socket that sends too much or nonsense is closed, and the relay goes on', {timeout: 60_000}, async context => {
  const port = await relayFor(context);
  for (const message of [Buffer.alloc(10_000), 'no offer']) {
    const socket = await enterBySocket(new Player(), port);
    socket.send(message);
    await once(socket, 'close');
  }
  (await enterBySocket(new Player(), port)).close();
});

test('a mistake in its flags gets the cause', {timeout: 60_000}, async context => {
  const port = await relayFor(context);
  for (const [flags, status, cause] of [[[], 2, /Give an address or a domain/], [['--listen', '8000'], 2, /an address and a port/],
                                        [['--listen', '127.0.0.1:0', '/no/such'], 2, /holds no index.html/], [['a b{'], 2, /no domain/],
                                        [['--listen', `127.0.0.1:${port}`], 1, /Another program has that port/]]) {
    const result = spawnSync(process.execPath, [main, ...flags], {encoding: 'utf8'});
    assert.equal(result.status, status);
    assert.match(result.stderr, cause);
  }
});
