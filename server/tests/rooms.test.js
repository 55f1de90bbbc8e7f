import assert from 'node:assert/strict';
import {test} from 'node:test';
import {Census} from '../allowance.js';
import {reduceOffer} from '../channel.js';
import {End, Kind, Refusal, limits} from '../protocol.js';
import {Rooms} from '../rooms.js';
import {Player} from './players.js';

class Scene {
  now = 1000;
  rooms = new Rooms(() => this.now);
  #paths = 0;

  path({address = '10.0.0.1', proved = true} = {}) {
    const got = [];
    return {name: `path ${++this.#paths}`, address, proved, got, send: message => got.push(Buffer.from(message))};
  }

  enter(room, path = this.path()) {
    const player = Object.assign(new Player(room), {path});
    player.say = message => this.rooms.receive(player.path, message);
    player.say(player.enter());
    player.answer = path.got.pop();
    return player;
  }
}

const texts = path => path.got.map(message => message.subarray(End.member).toString());
const refusal = player => player.answer[0] === Kind.refused ? player.answer[End.tag] : null;

test('guests reach only their host, and learn of no other member', () => {
  const scene = new Scene();
  const host = scene.enter(), otherHost = scene.enter();
  const first = scene.enter(host.room), second = scene.enter(host.room);
  second.say(second.send('here'));
  const number = host.path.got[0].subarray(End.tag, End.member);
  first.say(first.send('to the second', number));
  otherHost.say(otherHost.send('from another room', number));
  host.say(host.send('welcome', number));
  assert.deepEqual([host, first, second, otherHost].map(each => texts(each.path)), [['here', 'to the second'], [], ['welcome'], []]);
  assert.deepEqual(second.path.got[0].subarray(1, End.member), Buffer.concat([second.tag, Buffer.alloc(4)]));
});

test('an address that has not proved itself gets one smaller message, and holds no memory', () => {
  const scene = new Scene();
  const path = scene.path({proved: false}), elsewhere = scene.path({proved: false});
  const host = scene.enter(undefined, path);
  assert.equal(host.answer[0], Kind.challenge);
  assert.ok(host.answer.length < host.enter().length);
  const proof = host.enter(host.answer.subarray(End.tag));
  scene.rooms.receive(elsewhere, proof);
  assert.equal(scene.rooms.size.members, 0);
  host.say(proof);
  assert.deepEqual([path.got.pop()[0], elsewhere.got.pop()[0]], [Kind.entered, Kind.challenge]);
});

test('a member moves only once its new address has proved itself', () => {
  const scene = new Scene();
  const host = scene.enter(), guest = scene.enter(host.room);
  const old = host.path;
  host.path = scene.path({proved: false});
  host.say(host.send('x'.repeat(30)));
  guest.say(guest.send('before'));
  host.say(host.enter(host.path.got.pop().subarray(End.tag)));
  guest.say(guest.send('after'));
  assert.deepEqual([texts(old), texts(host.path)], [['before'], ['', 'after']]);
});

test('a room cannot be opened by one who only knows its name, and ends with its host', () => {
  const scene = new Scene();
  const host = scene.enter(), guest = scene.enter(host.room);
  host.say(host.leave());
  assert.equal(guest.path.got.pop()[0], Kind.gone);
  assert.equal(refusal(scene.enter(host.room)), Refusal.noRoom);
  assert.deepEqual(scene.rooms.size, {rooms: 0, members: 0, paths: 0});
});

test('each limit refuses at once, and silence frees all', () => {
  const scene = new Scene();
  const host = scene.enter();
  const guests = Array.from({length: limits.guestsInRoom}, () => scene.enter(host.room));
  assert.equal(refusal(scene.enter(host.room)), Refusal.roomFull);
  while (scene.rooms.size.members < limits.membersOfAddress) scene.enter();
  assert.equal(refusal(scene.enter()), Refusal.relayFull);
  for (let index = 0; scene.rooms.size.rooms < limits.rooms; ++index) scene.enter(undefined, scene.path({address: `10.1.0.${index % 200}`}));
  assert.equal(refusal(scene.enter(undefined, scene.path({address: '10.2.0.1'}))), Refusal.relayFull);

  guests[0].say(guests[0].send(Buffer.alloc(limits.messageBytes)));
  for (let count = 0; count < 2 * limits.messagesPerSecond; ++count) guests[1].say(guests[1].send('x'));
  for (let count = 0; count < limits.messagesPerSecond; ++count) guests[2].say(guests[2].send(Buffer.alloc(1000 - End.member)));
  assert.equal(host.path.got.length, limits.messagesPerSecond + limits.bytesPerSecond / 1000);

  scene.now += limits.silentSeconds + 1;
  scene.rooms.sweep();
  assert.deepEqual(scene.rooms.size, {rooms: 0, members: 0, paths: 0});
  assert.equal(refusal(scene.enter()), null);
});

test('one IPv6 network counts as one address', () => {
  const census = new Census();
  for (const address of ['2001:db8::1', '2001:db8:0:0:5::2', '2001:db8:0:1::1', '::ffff:10.0.0.1']) census.add(address, 1);
  assert.deepEqual([census.of('2001:db8::9'), census.of('10.0.0.1')], [2, 1]);
});

test('an offer loses every address', () => {
  const offer = ['c=IN IP4 10.9.9.9', 'a=candidate:1 1 udp 1 10.9.9.9 53 typ host', 'a=mid:0', 'a=ice-ufrag:abcd', `a=ice-pwd:${'p'.repeat(22)}`,
                 `a=fingerprint:sha-256 ${Array(32).fill('AB').join(':')}`].join('\r\n');
  assert.doesNotMatch(reduceOffer(offer), /10\.9|candidate/);
  assert.equal(reduceOffer(offer.replace('abcd', 'abcd\na=candidate:1')), null);
});

test('a guest that takes its own host\'s path ends the room, and is not kept', () => {
  const scene = new Scene();
  const host = scene.enter(), guest = scene.enter(host.room);
  scene.rooms.receive(host.path, guest.enter());
  assert.deepEqual(scene.rooms.size, {rooms: 0, members: 0, paths: 0});
  assert.equal(refusal({answer: host.path.got.pop()}), Refusal.noRoom);
});

// ./test --fuzz lets it run for longer.
test('damaged messages throw nothing, reach no stranger and leave nothing behind', () => {
  const end = performance.now() + 1000 * Number(process.env.RELAY_FUZZ_SECONDS ?? 0);
  for (let seed = 1; seed < 20 || performance.now() < end; ++seed) {
    let state = seed;
    const below = limit => (state = state * 48_271 % 2_147_483_647) % limit;
    const scene = new Scene();
    const host = scene.enter();
    const players = [host, scene.enter(host.room), scene.enter(host.room), scene.enter()];
    const stranger = scene.path({proved: false});
    for (let round = 0; round < 2000; ++round) {
      const player = players[below(players.length)];
      const whole = [player.enter(), player.send(Buffer.alloc(below(1300))), player.enter(), player.leave()][below(4)];
      const message = whole.subarray(0, below(4) ? undefined : below(whole.length));
      if (below(2)) message[below(45)] = below(256);
      scene.now += below(100) / 100;
      if (below(50) === 0) scene.rooms.sweep();
      scene.rooms.receive(below(4) ? players[below(players.length)].path : stranger, message);
      assert.ok(stranger.got.length <= 1 && stranger.got.splice(0).every(got => got[0] === Kind.challenge && got.length < message.length), `seed ${seed}`);
    }
    scene.now += limits.silentSeconds + 1;
    scene.rooms.sweep();
    assert.deepEqual(scene.rooms.size, {rooms: 0, members: 0, paths: 0}, `seed ${seed}`);
  }
});
