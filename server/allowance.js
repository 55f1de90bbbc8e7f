/** Lets so much pass in a second. */
export class Allowance {
  #rate;
  #left;
  #since = 0;

  /** @param {number} rate */
  constructor(rate) { this.#rate = this.#left = rate; }

  /**
   * @param {number} amount
   * @param {number} now in seconds
   */
  take(amount, now) {
    this.#left = Math.min(this.#rate, this.#left + (now - this.#since) * this.#rate);
    this.#since = now;
    if (this.#left < amount) return false;
    this.#left -= amount;
    return true;
  }
}

/** Counts what each address holds. One IPv6 network counts as one address. */
export class Census {
  /** @type {Map<string, number>} */
  #counts = new Map();

  /** @param {string} address */
  of(address) { return this.#counts.get(network(address)) ?? 0; }

  /**
   * @param {string} address
   * @param {1 | -1} change
   */
  add(address, change) {
    const count = this.of(address) + change;
    if (count > 0) this.#counts.set(network(address), count);
    else this.#counts.delete(network(address));
  }
}

/** @param {string} address */
function network(address) {
  if (address.includes('.')) return address.replace('::ffff:', '');
  const [head, tail] = address.split('::').map(part => part.split(':').filter(Boolean));
  const zeros = Array(Math.max(0, 8 - head.length - (tail?.length ?? 0))).fill('0');
  return [...head, ...zeros, ...tail ?? []].slice(0, 4).join(':');
}
