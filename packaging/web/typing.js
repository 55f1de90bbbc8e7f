/* exported Typing */

// A canvas gets only keys. Pasting, input methods and a phone's keyboard need a real text field, so a hidden one
// has the focus while the game waits for text. What arrives there is passed on, and the field is emptied.
class Typing {
  /** What an input method has not yet finished. */
  composition = '';
  #typed = '';
  #wanted = false;
  #field;

  // A phone sends no Backspace to an empty field.
  static #filler = '\u200b';
  static #longestPaste = 1024;

  /** @param {HTMLInputElement} field */
  constructor(field) {
    this.#field = field;
    field.addEventListener('input', event => { if (!/** @type {InputEvent} */ (event).isComposing) this.#empty(); });
    field.addEventListener('compositionupdate', event => { this.composition = event.data; });
    field.addEventListener('compositionend', () => this.#empty());
    addEventListener('keydown', event => this.#sort(event), true);
    // A phone opens its keyboard only within a tap.
    addEventListener('touchend', () => this.#wanted && this.#focus(), true);
  }

  /**
   * @param {boolean} wanted
   * @param {number} x
   * @param {number} y
   */
  want(wanted, x, y) {
    if (wanted) Object.assign(this.#field.style, {left: `${x}px`, top: `${y}px`});
    if (wanted === this.#wanted) return;
    this.#wanted = wanted;
    this.#field.hidden = !wanted;
    this.#field.value = Typing.#filler;
    this.#typed = this.composition = '';
    if (wanted) this.#focus();
    else this.#field.blur();
  }

  take() {
    const typed = this.#typed;
    this.#typed = '';
    return typed;
  }

  #focus() { this.#field.focus({preventScroll: true}); }

  #empty() {
    const {value} = this.#field;
    this.#typed += value === '' ? '\b' : value.replace(Typing.#filler, '').slice(0, Typing.#longestPaste);
    this.#field.value = Typing.#filler;
    this.composition = '';
  }

  // Keeps the keys from SDL that are the field's: those of an input method or a phone, and Shift+Insert.
  /** @param {KeyboardEvent} event */
  #sort(event) {
    if (!this.#wanted) return;
    const composes = event.isComposing || event.keyCode === 229;
    if (composes || !event.code || event.key === 'Insert') event.stopImmediatePropagation();
    else if (['Home', 'End', 'Delete'].includes(event.key)) event.preventDefault();
    if (!composes && !event.code && event.key === 'Enter') this.#typed += '\n';
  }
}
