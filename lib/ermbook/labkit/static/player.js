// One lab. It swaps in fragments that Python drew at build time, and computes nothing.
class Player {
  #data;

  constructor(figure) {
    this.figure = figure;
    this.name = figure.dataset.lab;
    this.controls = [...figure.querySelectorAll("input, select")].map((field) => ({
      field,
      name: field.name,
      values: JSON.parse(field.dataset.values),
      start: Number(field.value),
      position: Number(field.value),
    }));
    this.targets = [...figure.querySelectorAll("[data-slot]")];
    for (const control of this.controls) {
      const follow = () => this.move(new Map([[control, Number(control.field.value)]]));
      for (const type of ["input", "change"]) control.field.addEventListener(type, follow);
    }
  }

  get data() {
    return (this.#data ??= JSON.parse(this.figure.querySelector("script").textContent));
  }

  control(name) {
    return this.controls.find((control) => control.name === name);
  }

  markup(state) {
    return state.map((piece) => this.data.pieces[piece]).join("");
  }

  // `positions` maps controls to positions in their lists of values.
  move(positions) {
    const moved = [];
    for (const [control, position] of positions) {
      if (position === control.position) continue;
      control.position = position;
      if (Number(control.field.value) !== position) control.field.value = position;
      this.#label(control);
      moved.push(control.name);
    }
    if (moved.length) this.#draw((slot) => slot.needs.some((name) => moved.includes(name)));
  }

  // Controls that `positions` leaves out return to their defaults.
  set(positions = new Map()) {
    this.move(this.controls.map((control) => [control, positions.get(control) ?? control.start]));
  }

  redraw() {
    this.controls.forEach((control) => this.#label(control));
    this.#draw(() => true);
  }

  // Sentences for the reader, above the controls. With none, the note goes.
  note(...sentences) {
    const note = this.figure.querySelector(".lab-note");
    note.textContent = sentences.join("\n");
    return note;
  }

  #label({ field, name, position }) {
    const value = field.previousElementSibling;
    write(value, this.data.texts[name][position]);
    if (field.type === "range") field.setAttribute("aria-valuetext", value.textContent);
  }

  #draw(isStale) {
    this.data.slots.forEach((slot, number) => {
      if (!isStale(slot)) return;
      const state = slot.needs
        .map((name) => this.control(name))
        .reduce((before, { values, position }) => before * values.length + position, 0);
      write(this.targets[number], this.markup(slot.states[state]));
    });
  }
}

// Tells the page of a move, as the control would have if the reader had moved it.
const announce = (control, type) => control.field.dispatchEvent(new Event(type, { bubbles: true }));

function moveAsReader(control, position) {
  if (position === control.position || !(position in control.values)) return;
  control.field.value = position;
  announce(control, "input");
}
