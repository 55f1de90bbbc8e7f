// benchmark.js [SECONDS] has 100 pairs play through one relay, by UDP on the loopback address. A pair that sends
// directly runs beside each, so that this program's own delays can be taken off.
import {createSocket} from 'node:dgram';
import {once} from 'node:events';
import {readFileSync} from 'node:fs';
import {setTimeout as sleep} from 'node:timers/promises';
import {End} from '../protocol.js';
import {Player, startRelay} from './players.js';

const pairs = 100, groups = 8, packetBytes = 50, frame = 1000 / 60;
const seconds = Number(process.argv[2] ?? 30);
const {child, port} = await startRelay();

/** Of delays, in steps of 10 microseconds. */
class Histogram {
  counts = new Uint32Array(100_000);
  add(message) { ++this.counts[Math.min(this.counts.length - 1, Math.round(100 * (performance.now() - message.readDoubleLE(End.member))))]; }
  get total() { return this.counts.reduce((sum, count) => sum + count, 0); }
  at(share) {
    let left = this.total * share;
    return this.counts.findIndex(count => (left -= count) <= 0) / 100;
  }
}

const relayed = new Histogram(), direct = new Histogram();
const senders = [];
for (let index = 0; index < pairs; ++index) {
  const host = new Player(), guest = new Player(host.room);
  const sockets = [await host.enterByUdp(port), await guest.enterByUdp(port)];
  sockets[1].send(guest.send(''));
  const number = (await once(sockets[0], 'message'))[0].subarray(End.tag, End.member);
  for (const socket of sockets) socket.on('message', message => relayed.add(message));

  const plain = createSocket('udp4').on('message', message => direct.add(message));
  await once(plain.bind(0, '127.0.0.1'), 'listening');
  plain.connect(plain.address().port, '127.0.0.1');
  await once(plain, 'connect');
  const packet = Buffer.alloc(packetBytes);
  senders.push([[sockets[0], host.send(packet, number)], [sockets[1], guest.send(packet)], [plain, guest.send(packet)]]);
}

const facts = name => readFileSync(`/proc/${child.pid}/${name}`, 'utf8');
const megabytes = () => Math.round(Number(/VmRSS:\s*(\d+)/.exec(facts('status'))[1]) / 1024);
const processorSeconds = () => facts('stat').split(' ').slice(13, 15).reduce((sum, ticks) => sum + ticks / 100, 0);

const start = performance.now(), processorBefore = processorSeconds(), memory = [];
let sent = 0;
for (let turn = 0; turn < seconds * 60 * groups; ++turn) {
  const wait = start + turn * frame / groups - performance.now();
  await (wait >= 1 ? sleep(wait) : new Promise(setImmediate));
  for (const [socket, message] of senders.filter((_, index) => index % groups === turn % groups).flat()) {
    message.writeDoubleLE(performance.now(), End.member);
    socket.send(message);
    sent += 2 / 3;
  }
  if ((turn + 1) % (seconds * 10 * groups) === 0) memory.push(megabytes());
}
await sleep(200);

console.log(`| ${pairs} rooms of two, for ${seconds} s | |\n|---|--:|`);
for (const [name, share] of [['median', 0.5], ['99th percentile', 0.99]])
  console.log(`| delay through the relay, and without it, ${name} | ${relayed.at(share)} ms, ${direct.at(share)} ms |`);
console.log(`| packets lost | ${Math.round(sent) - relayed.total} of ${Math.round(sent)} |`);
console.log(`| share of one core | ${Math.round(100 * (processorSeconds() - processorBefore) / seconds)}% |`);
console.log(`| memory after each sixth of the time | ${memory.join(', ')} MB |`);
child.kill();
process.exit(0);
