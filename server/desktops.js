import {createSocket} from 'node:dgram';
import {once} from 'node:events';
import {isIPv6} from 'node:net';

/**
 * Binds a UDP socket.
 * @param {string} address
 * @param {number} port
 */
export async function bindUdp(address, port) {
  const socket = createSocket({type: isIPv6(address) ? 'udp6' : 'udp4', recvBufferSize: 1 << 22});
  await once(socket.bind(port, address), 'listening');
  return socket;
}

/**
 * Games for Linux and Windows reach the rooms by UDP.
 * @param {import('node:dgram').Socket} socket
 * @param {import('./rooms.js').Rooms} rooms
 */
export function serveDesktops(socket, rooms) {
  socket.on('error', () => {});  // of a datagram that could not be sent, and so is lost
  socket.on('message', (message, {address, port}) => {
    if (port === 0) return;  // only a forged one has it, and `send` would throw
    rooms.receive({name: `${address} ${port}`, address, proved: false, send: answer => socket.send(answer, port, address)}, message);
  });
}
