// A browser's data channel, which ends here. It loses packets as UDP does, while a WebSocket holds all later ones
// up until a lost one has been sent again.
import {PeerConnection} from 'node-datachannel';
import {limits} from './protocol.js';

/** With more than this waiting, a packet would arrive too late to be of use. */
export const mostWaitingBytes = 32_768;

/**
 * Of the browser's offer, only its keys are taken. With its addresses, the relay could be made to call anybody.
 * @param {string} offer
 * @returns {string | null}
 */
export function reduceOffer(offer) {
  const lines = [/^a=mid:\w{1,16}$/, /^a=ice-ufrag:[\w+/]{4,256}$/, /^a=ice-pwd:[\w+/]{22,256}$/, /^a=fingerprint:sha-256 [\dA-F:]{95}$/i]
    .map(pattern => offer.split('\r\n').find(line => pattern.test(line)));
  if (lines.includes(undefined)) return null;
  return ['v=0', 'o=- 0 0 IN IP4 0.0.0.0', 's=-', 't=0 0', 'm=application 9 UDP/DTLS/SCTP webrtc-datachannel', 'c=IN IP4 0.0.0.0',
          ...lines, 'a=setup:actpass', 'a=sctp-port:5000', ''].join('\r\n');
}

/**
 * @typedef {object} ChannelPlace
 * @property {string} bound the address to listen on
 * @property {number} port
 * @property {string[]} named the addresses to tell the browser
 */

export class Channel {
  #connection;
  #channel;

  /**
   * Throws if the offer cannot be used.
   * @param {string} offer as `reduceOffer` gives it
   * @param {ChannelPlace} place
   * @param {(answer: string) => void} answer
   * @param {(message: Buffer) => void} receive
   */
  constructor(offer, {bound, port, named}, answer, receive) {
    this.#connection = new PeerConnection('', {iceServers: [], enableIceUdpMux: true, bindAddress: bound, portRangeBegin: port,
                                               portRangeEnd: port, maxMessageSize: limits.messageBytes});
    const candidates = named.map((address, index) => `a=candidate:${index + 1} 1 UDP ${2_000_000_000 - index} ${address} ${port} typ host\r\n`);
    this.#connection.onLocalDescription((description, type) => {
      if (type === 'answer') answer(description.replace(/^a=(candidate|end-of-candidates).*\r\n/gm, '') + candidates.join(''));
    });
    this.#connection.onDataChannel(unwanted => unwanted.close());
    try {
      this.#connection.setRemoteDescription(offer, 'offer');
      this.#channel = this.#connection.createDataChannel('', {negotiated: true, id: 0, unordered: true, maxRetransmits: 0});
    } catch (error) {
      this.#connection.close();
      throw error;
    }
    this.#channel.onMessage(message => { if (Buffer.isBuffer(message)) receive(message); });
  }

  /** @param {Buffer} message */
  send(message) {
    try {
      if (this.#channel.isOpen() && this.#channel.bufferedAmount() < mostWaitingBytes) this.#channel.sendMessageBinary(message);
    } catch {
      // Another thread has closed it just now.
    }
  }

  close() {
    this.#channel.close();
    this.#connection.close();
  }
}
