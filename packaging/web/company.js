/* exported Company */

// A canvas can neither be copied from nor pasted into, so the page has fields for invitations.
class Company {
  /** The relay that serves this page, if one does. */
  relay = document.documentElement.dataset.relay === 'here' ? location.origin : '';
  /** A link cannot reach a page in a frame, as on itch.io. It then leads to the relay's own. */
  address = window === top ? location.origin + location.pathname : '';
  #pasted = '';
  #freesSeats = false;
  #shown = '';
  #inLobby = false;
  #wasGuest = false;
  #secretName;

  #panel = /** @type {HTMLDetailsElement} */ (document.getElementById('company'));
  #link = /** @type {HTMLInputElement} */ (document.getElementById('link'));
  #paste = /** @type {HTMLInputElement} */ (document.getElementById('paste'));
  #copy = /** @type {HTMLElement} */ (document.getElementById('copy'));
  #free = /** @type {HTMLElement} */ (document.getElementById('free'));

  /** @param {string} identity of the game */
  constructor(identity) {
    this.#secretName = `takt-guest-${identity}`;
    this.#copy.onclick = () => this.copy();
    this.#free.onclick = () => { this.#freesSeats = true; };
    this.#paste.onchange = () => this.#take(this.#paste.value);
    addEventListener('paste', event => {
      if (!this.#inLobby || /** @type {Element} */ (event.target).id === 'typing') return;
      event.preventDefault();
      this.#take(event.clipboardData?.getData('text') ?? '');
    });
    // Opening another link from the same page changes only this part of the address.
    addEventListener('hashchange', () => Company.invited() && location.reload());
  }

  static invited() { return location.hash.toLowerCase().startsWith('#join='); }

  secret() {
    const fresh = crypto.getRandomValues(new Uint32Array(4)).join();
    try {
      return localStorage[this.#secretName] ??= fresh;
    } catch {
      return fresh;  // the browser stores nothing for this page
    }
  }

  /**
   * @param {string} link
   * @param {boolean} inLobby
   * @param {boolean} guest
   * @param {boolean} seatWanted
   */
  show(link, inLobby, guest, seatWanted) {
    const state = [link, inLobby, guest, seatWanted].join();
    if (state === this.#shown) return;
    this.#shown = state;
    this.#inLobby = inLobby;
    this.#link.value = link;
    this.#link.hidden = this.#copy.hidden = !link;
    this.#copy.textContent = 'Copy the link';
    this.#paste.hidden = !inLobby;
    this.#free.hidden = !seatWanted;
    this.#panel.hidden = !link && !inLobby;
    this.#panel.open = (inLobby && !guest) || seatWanted;

    this.#wasGuest ||= guest;
    const invitation = guest && link ? new URL(link) : null;
    const elsewhere = invitation && invitation.origin !== location.origin && !invitation.hash.includes('&');
    const hash = (invitation?.hash ?? '') + (elsewhere ? `&relay=${invitation.origin}` : '');
    if (hash || (this.#wasGuest && !guest && !link)) history.replaceState(null, '', location.pathname + location.search + hash);
  }

  // navigator.clipboard is missing from a page on a LAN, and is refused in a frame.
  copy() {
    this.#panel.open = true;
    this.#link.select();
    if (!document.execCommand('copy')) return;
    this.#copy.textContent = 'Copied';
    this.#link.blur();
  }

  takePasted() {
    const pasted = this.#pasted;
    this.#pasted = '';
    return pasted;
  }

  freesSeats() {
    const frees = this.#freesSeats;
    this.#freesSeats = false;
    return frees;
  }

  /** @param {string} text */
  #take(text) {
    this.#pasted = text.slice(0, 2048);
    this.#paste.value = '';
    this.#paste.blur();
  }
}
