// What a game and the relay say to each other, alike by UDP, a WebSocket or a data channel. The other side is
// src/enet/relay_route.cpp.
//
// A member makes up a secret token of 16 bytes. Its first 8 are the tag, which follows the first byte of every
// message either way, so that nobody who is not on the path can forge one.
//
//   to the relay                                    from the relay
//   enter   token, version, room (8), cookie (16)   challenge  tag, cookie
//   send    tag, member (4), packet                 entered    tag
//   leave   tag                                     deliver    tag, member, packet
//                                                   gone       tag, member
//                                                   refused    tag, reason
//
// A room is named by the start of the SHA-256 of its owner's token. The owner is member 0, and guests reach only it.

export const version = 1;
export const Kind = {enter: 1, send: 2, leave: 3, challenge: 4, entered: 5, deliver: 6, gone: 7, refused: 8};
export const Refusal = {version: 0, relayFull: 1, noRoom: 2, roomFull: 3};

/** Where each field ends. */
export const End = {tag: 9, member: 13, token: 17, version: 18, room: 26, cookie: 42};

/** docs/relay.md lists these. */
export const limits = {
  rooms: 4096,
  members: 16_384,
  guestsInRoom: 15,
  membersOfAddress: 256,
  messageBytes: 1200,
  /** Of one member, with a second's worth in reserve. */
  messagesPerSecond: 4000,
  bytesPerSecond: 2_000_000,
  challengesPerSecond: 5000,
  silentSeconds: 60,
};

/**
 * @param {number} kind
 * @param {Uint8Array} tag
 * @param {ArrayLike<number>} rest
 */
export function compose(kind, tag, rest = []) {
  const message = Buffer.alloc(End.tag + rest.length, kind);
  message.set(tag, 1);
  message.set(rest, End.tag);
  return message;
}
