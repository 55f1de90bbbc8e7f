/* exported RelayLines */

// A page's way to a relay, for src/enet/page_route.cpp. Each packet goes by a WebSocket, which gets through
// everywhere, and by a data channel, on which a lost packet holds no other up. The game drops the second copy.
class RelayLine {
  /** @type {Uint8Array[]} */
  arrived = [];
  #url;
  #dialled = -Infinity;
  #heard = 0;
  /** @type {WebSocket | null} */
  #socket = null;
  /** @type {RTCPeerConnection | null} */
  #connection = null;
  /** @type {RTCDataChannel | null} */
  #channel = null;

  static #mostWaitingBytes = 32_768;
  static #mostArrived = 1024;
  static #redialAfter = 500;
  /** A relay answers twice a second. A socket whose network has changed may take minutes to close. */
  static #deadAfter = 4000;

  /** @param {string} origin */
  constructor(origin) { this.#url = origin.replace(/^http/, 'ws'); }

  /** @param {Uint8Array<ArrayBuffer>} bytes */
  send(bytes) {
    const now = performance.now();
    const dead = !this.#socket || this.#socket.readyState > WebSocket.OPEN || now - this.#heard > RelayLine.#deadAfter;
    if (dead && now - this.#dialled > RelayLine.#redialAfter) this.#dial(bytes);
    for (const way of [this.#channel, this.#socket]) {
      const open = way?.readyState === 'open' || way?.readyState === WebSocket.OPEN;
      if (way && open && way.bufferedAmount < RelayLine.#mostWaitingBytes) way.send(bytes);
    }
  }

  /** @param {number} code 1000 tells the relay that this player will not be back */
  close(code) {
    this.#socket?.close(code);
    this.#connection?.close();
    this.#socket = this.#connection = this.#channel = null;
  }

  /** @param {Uint8Array<ArrayBuffer>} first */
  #dial(first) {
    this.close(4000);
    this.#dialled = this.#heard = performance.now();
    try {
      this.#socket = new WebSocket(this.#url);
    } catch {
      return;  // an https page may not call an http relay, which then does not answer
    }
    const socket = this.#socket;
    socket.binaryType = 'arraybuffer';
    socket.onopen = () => socket.send(first);
    socket.onmessage = ({data}) => {
      if (socket !== this.#socket) return;
      if (typeof data === 'string') return this.#connection?.setRemoteDescription({type: 'answer', sdp: data}).catch(() => {});
      this.#take(data);
      if (!this.#connection) this.#offer(socket).catch(() => {});  // the socket alone will do
    };
  }

  /** @param {ArrayBuffer} data */
  #take(data) {
    this.#heard = performance.now();
    if (this.arrived.push(new Uint8Array(data)) > RelayLine.#mostArrived) this.arrived.shift();
  }

  // The relay has an address that anybody can call, so this needs no STUN server.
  /** @param {WebSocket} socket */
  async #offer(socket) {
    const connection = this.#connection = new RTCPeerConnection({iceServers: []});
    this.#channel = connection.createDataChannel('', {negotiated: true, id: 0, ordered: false, maxRetransmits: 0});
    this.#channel.binaryType = 'arraybuffer';
    this.#channel.onmessage = ({data}) => this.#take(data);
    const offer = await connection.createOffer();
    await connection.setLocalDescription(offer);
    socket.send(offer.sdp ?? '');
  }
}

// The open lines, by number. While there is one, a clock runs that a browser does not stop in a hidden tab.
class RelayLines {
  /** @type {Map<number, RelayLine>} */
  #lines = new Map();
  #count = 0;
  /** @type {Worker | null} */
  #clock = null;
  #tick;

  /** @param {() => void} tick */
  constructor(tick) { this.#tick = tick; }

  /** @param {string} origin */
  open(origin) {
    this.#clock ??= Object.assign(new Worker(URL.createObjectURL(new Blob(['setInterval(() => postMessage(0), 8)']))), {onmessage: this.#tick});
    this.#lines.set(++this.#count, new RelayLine(origin));
    return this.#count;
  }

  /** @param {number} line */
  close(line) {
    this.#lines.get(line)?.close(1000);
    this.#lines.delete(line);
    if (this.#lines.size > 0) return;
    this.#clock?.terminate();
    this.#clock = null;
  }

  closeAll() { for (const line of this.#lines.keys()) this.close(line); }

  /**
   * @param {number} line
   * @param {Uint8Array<ArrayBuffer>} bytes
   */
  send(line, bytes) { this.#lines.get(line)?.send(bytes); }

  /** @param {number} line */
  receive(line) { return this.#lines.get(line)?.arrived.shift(); }
}
