import {createHash, createHmac, randomBytes, randomInt, timingSafeEqual} from 'node:crypto';
import {Allowance, Census} from './allowance.js';
import {End, Kind, Refusal, compose, limits, version} from './protocol.js';

/**
 * The way to one player.
 * @typedef {object} Path
 * @property {string} name is the same for the same way
 * @property {string} address
 * @property {boolean} proved that it is at that address, as a connection has
 * @property {(message: Buffer) => void} send
 */

/**
 * @typedef {object} Member
 * @property {Buffer} token
 * @property {Buffer} tag
 * @property {Path} path
 * @property {string} counted the address that it first came from
 * @property {string} roomName
 * @property {Map<number, Member>} room
 * @property {number} number
 * @property {number} heard
 * @property {Allowance} messages
 * @property {Allowance} bytes
 */

const secondsOfCookie = 120;
const secondsToLoseFullRoom = 5;

/** Passes packets between each room's owner and its guests. It has no socket, and cannot read a packet. */
export class Rooms {
  /** @type {Map<string, Member>} by tag */
  #members = new Map();
  /** @type {Map<string, Map<number, Member>>} */
  #rooms = new Map();
  /** @type {Map<string, Member>} by its path's name, which has one */
  #onPath = new Map();
  #census = new Census();
  #challenges = new Allowance(limits.challengesPerSecond);
  #secret = randomBytes(32);
  #now;

  /** @param {() => number} now in seconds */
  constructor(now = () => performance.now() / 1000) { this.#now = now; }

  get size() { return {rooms: this.#rooms.size, members: this.#members.size, paths: this.#onPath.size}; }

  /**
   * It may change the message, and keeps no part of it.
   * @param {Path} path
   * @param {Buffer} message
   */
  receive(path, message) {
    if (message.length < End.tag || message.length > limits.messageBytes) return;
    const member = this.#members.get(message.toString('latin1', 1, End.tag));
    const now = this.#now();
    if (member && !(member.messages.take(1, now) && member.bytes.take(message.length, now))) return;
    if (message[0] === Kind.enter && message.length >= End.cookie) return this.#enter(path, message, member);
    if (!member) return;
    if (message[0] === Kind.leave) return this.#remove(member);
    if (message[0] !== Kind.send || message.length < End.member) return;

    if (path.name === member.path.name) member.heard = now;
    else if (!path.proved) this.#challenge(path, message);
    const to = member.room.get(member.number === 0 ? message.readUInt32BE(End.tag) : 0);
    if (!to || to === member) return;
    message[0] = Kind.deliver;
    message.set(to.tag, 1);
    message.writeUInt32BE(member.number, End.tag);
    to.path.send(message);
  }

  /** @param {Path} path */
  has(path) { return this.#onPath.has(path.name); }

  /**
   * For a path that its player has closed on purpose.
   * @param {Path} path
   */
  close(path) {
    const member = this.#onPath.get(path.name);
    if (member) this.#remove(member);
  }

  /** Forgets those who have been silent for long. Call it every few seconds. */
  sweep() {
    for (const member of this.#members.values())
      if (this.#now() - member.heard > limits.silentSeconds) this.#remove(member);
  }

  /**
   * @param {Path} path
   * @param {number} age in periods
   */
  #cookie(path, age) {
    const period = Math.floor(this.#now() / secondsOfCookie) - age;
    return createHmac('sha256', this.#secret).update(`${period} ${path.name}`).digest().subarray(0, End.cookie - End.room);
  }

  // This is all that an address gets before it has proved itself, and it is smaller than what asked for it.
  /**
   * @param {Path} path
   * @param {Buffer} message
   */
  #challenge(path, message) {
    if (!this.#challenges.take(1, this.#now())) return;
    const challenge = compose(Kind.challenge, message.subarray(1, End.tag), this.#cookie(path, 0));
    if (challenge.length < message.length) path.send(challenge);
  }

  /**
   * @param {Path} path
   * @param {Buffer} message
   * @param {Member | undefined} known
   */
  #enter(path, message, known) {
    const token = message.subarray(1, End.token);
    if (known && !timingSafeEqual(token, known.token)) return;
    const cookie = message.subarray(End.room, End.cookie);
    const proved = path.proved || known?.path.name === path.name || [0, 1].some(age => timingSafeEqual(cookie, this.#cookie(path, age)));
    if (!proved) return this.#challenge(path, message);

    const tag = message.subarray(1, End.tag);
    const before = this.#onPath.get(path.name);
    if (before && before !== known) this.#remove(before);
    const kept = this.#members.get(tag.toString('latin1'));  // not if its room has just gone with `before`
    const member = message[End.token] !== version ? Refusal.version : kept ?? this.#admit(path, token, message.toString('hex', End.version, End.room));
    if (typeof member === 'number') return path.send(compose(Kind.refused, tag, [member]));
    this.#onPath.delete(member.path.name);
    this.#onPath.set(path.name, Object.assign(member, {path, heard: this.#now()}));
    path.send(compose(Kind.entered, tag));
  }

  /**
   * @param {Path} path
   * @param {Buffer} token
   * @param {string} roomName
   * @returns {Member | number} or a refusal
   */
  #admit(path, token, roomName) {
    const owns = createHash('sha256').update(token).digest('hex').startsWith(roomName);
    if (owns === this.#rooms.has(roomName)) return Refusal.noRoom;
    if (this.#members.size >= limits.members || this.#census.of(path.address) >= limits.membersOfAddress ||
        (owns && this.#rooms.size >= limits.rooms))
      return Refusal.relayFull;
    const room = this.#rooms.get(roomName) ?? new Map();
    for (const guest of room.values())
      if (room.size > limits.guestsInRoom && guest.number !== 0 && this.#now() - guest.heard > secondsToLoseFullRoom) this.#remove(guest);
    if (room.size > limits.guestsInRoom) return Refusal.roomFull;

    let number = 0;
    while (room.has(number)) number = randomInt(2 ** 32);
    const own = Buffer.alloc(token.length, token);
    /** @type {Member} */
    const member = {token: own, tag: own.subarray(0, End.tag - 1), path, counted: path.address, roomName, room, number, heard: 0,
                    messages: new Allowance(limits.messagesPerSecond), bytes: new Allowance(limits.bytesPerSecond)};
    this.#rooms.set(roomName, room.set(number, member));
    this.#members.set(member.tag.toString('latin1'), member);
    this.#census.add(member.counted, 1);
    return member;
  }

  /** @param {Member} member */
  #remove(member) {
    const {room} = member;
    room.delete(member.number);
    this.#members.delete(member.tag.toString('latin1'));
    this.#onPath.delete(member.path.name);
    this.#census.add(member.counted, -1);

    const number = Buffer.alloc(End.member - End.tag);
    number.writeUInt32BE(member.number);
    for (const other of [...room.values()]) {
      if (member.number !== 0 && other.number !== 0) continue;
      for (let copies = other.path.proved ? 1 : 3; copies > 0; --copies) other.path.send(compose(Kind.gone, other.tag, number));
      if (member.number === 0) this.#remove(other);
    }
    if (member.number === 0) this.#rooms.delete(member.roomName);
  }
}
