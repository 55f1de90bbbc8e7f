import {WebSocketServer} from 'ws';
import {Allowance, Census} from './allowance.js';
import {Channel, mostWaitingBytes, reduceOffer} from './channel.js';
import {limits} from './protocol.js';

const largestOffer = 8192;
const secondsOutsideRoom = 10;
const closedOnPurpose = [1000, 1001];

/**
 * Pages reach the rooms by a WebSocket, and by a data channel that they offer through it. Each packet goes both ways,
 * so nothing has to be switched when one of them fails.
 * @param {import('node:http').Server} server
 * @param {import('./rooms.js').Rooms} rooms
 * @param {(request: import('node:http').IncomingMessage) => {address: string, place: import('./channel.js').ChannelPlace}} locate
 */
export function serveBrowsers(server, rooms, locate) {
  const census = new Census();
  let count = 0;
  const sockets = new WebSocketServer({
    server, maxPayload: largestOffer, perMessageDeflate: false,
    verifyClient: ({req}, decide) => decide(census.of(locate(req).address) < limits.membersOfAddress, 429),
  });

  sockets.on('connection', (socket, request) => {
    const {address, place} = locate(request);
    /** @type {Channel | null} */
    let channel = null;
    const allowance = new Allowance(2 * limits.messagesPerSecond);
    /** @type {import('./rooms.js').Path} */
    const path = {name: `socket ${++count}`, address, proved: true, send(message) {
      channel?.send(message);
      if (socket.bufferedAmount < mostWaitingBytes) socket.send(message);
    }};
    const receive = (/** @type {Buffer} */ message) => {
      if (socket.readyState !== socket.OPEN) return;
      if (allowance.take(1, performance.now() / 1000) && socket.bufferedAmount < 2 * mostWaitingBytes) rooms.receive(path, message);
      else socket.terminate();
    };
    const takeOffer = (/** @type {string} */ text) => {
      const offer = reduceOffer(text);
      if (channel || !offer) return socket.terminate();
      try {
        if (rooms.has(path)) channel = new Channel(offer, place, answer => socket.send(answer), receive);
      } catch {
        socket.terminate();
      }
    };

    census.add(address, 1);
    const watch = setInterval(() => rooms.has(path) || socket.terminate(), secondsOutsideRoom * 1000);
    socket.on('message', (/** @type {Buffer} */ message, binary) => binary ? receive(message) : takeOffer(message.toString()));
    socket.on('ping', () => socket.terminate());  // no page can send one, and the answers would pile up
    socket.on('error', () => {});  // it closes next
    // After any other end, as when a phone changes its network, the player may come back by a new socket.
    socket.on('close', code => {
      clearInterval(watch);
      census.add(address, -1);
      channel?.close();
      channel = null;
      if (closedOnPurpose.includes(code)) rooms.close(path);
    });
  });
}
