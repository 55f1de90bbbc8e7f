// What the tests and the benchmark share.
import {spawn} from 'node:child_process';
import {createHash, randomBytes} from 'node:crypto';
import {createSocket} from 'node:dgram';
import {once} from 'node:events';
import {fileURLToPath} from 'node:url';
import {End, Kind, compose, version} from '../protocol.js';

/** The messages of one member. Without a room it hosts one. */
export class Player {
  token = randomBytes(16);
  tag = this.token.subarray(0, 8);

  constructor(room) { this.room = room ?? createHash('sha256').update(this.token).digest().subarray(0, 8); }

  enter(cookie = Buffer.alloc(16)) { return Buffer.concat([Buffer.of(Kind.enter), this.token, Buffer.of(version), this.room, cookie]); }
  send(packet, to = Buffer.alloc(4)) { return compose(Kind.send, this.tag, Buffer.concat([to, Buffer.from(packet)])); }
  leave() { return compose(Kind.leave, this.tag); }

  /** Gives a socket by which it has entered. */
  async enterByUdp(port) {
    const socket = createSocket('udp4');
    await once(socket.bind(0, '127.0.0.1'), 'listening');
    socket.connect(port, '127.0.0.1');
    await once(socket, 'connect');
    socket.send(this.enter());
    const [challenge] = await once(socket, 'message');
    socket.send(this.enter(challenge.subarray(End.tag)));
    const [answer] = await once(socket, 'message');
    if (answer[0] !== Kind.entered) throw new Error('It was refused.');
    return socket;
  }
}

export const main = fileURLToPath(new URL('../main.js', import.meta.url));

/** Starts a relay on a free port of the loopback address. */
export async function startRelay(...more) {
  const child = spawn(process.execPath, [main, '--listen', '127.0.0.1:0', ...more], {stdio: ['ignore', 'pipe', 'inherit']});
  const [line] = await once(child.stdout, 'data');
  return {child, port: Number(new URL(String(line).replace('relay ', '')).port)};
}
