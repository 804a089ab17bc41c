// A field shows what the user put there until the kernel has accepted it, however late that is.

const FIELD = "input, select, textarea";
const TYPED = "input:is([type=text], [type=number]), textarea";

const keyOf = (field) => `${field.dataset.act ?? field.ariaLabel}:${field.dataset.value ?? ""}`;
const shownIn = (field) => (field.type === "checkbox" ? String(field.checked) : field.value);

function drawnIn(field) {
  if (field.type === "checkbox") return String(field.defaultChecked);
  if (!field.matches("select")) return field.defaultValue;
  return (field.querySelector("[selected]") ?? field.options[0])?.value;
}

class Fields {
  // By key, since a redraw may give a field another element: {value, ticket, problem, over}.
  // A ticket says that the value was sent. A problem is why it was refused, `over` which value.
  edits = new Map();

  constructor(body) {
    this.body = body;
  }

  all() {
    return [...this.body.querySelectorAll(FIELD)].filter((field) => !field.closest("[data-keep]"));
  }

  edit(field) {
    const earlier = this.edits.get(keyOf(field));
    this.edits.set(keyOf(field), { ...earlier, value: shownIn(field), ticket: null });
  }

  unsent(field) {
    return Boolean(field.dataset.act) && this.edits.get(keyOf(field))?.ticket === null;
  }

  sent(field, ticket) {
    const edit = this.edits.get(keyOf(field));
    if (edit) edit.ticket = ticket;
  }

  answered(ticket, problem) {
    for (const [key, edit] of this.edits) {
      if (edit.ticket !== ticket) continue;
      const field = this.all().find((each) => keyOf(each) === key);
      if (problem && field) Object.assign(edit, { problem, over: drawnIn(field), ticket: "refused" });
      else this.edits.delete(key);
    }
  }

  giveUp(field) {
    return this.edits.delete(keyOf(field));
  }

  problems() {
    return this.all().flatMap((field) => {
      const problem = this.edits.get(keyOf(field))?.problem;
      return problem ? [`${field.ariaLabel}: ${problem}`] : [];
    });
  }

  // Run `change`, and then give every field its right value, its mark, and the focus that it had.
  around(change = () => {}) {
    const active = document.activeElement;
    const focus = this.body.contains(active) && active.matches(FIELD) && keyOf(active);
    const before = focus && shownIn(active);
    change();
    const fields = new Map(this.all().map((field) => [keyOf(field), field]));
    for (const [key, { ticket, over }] of this.edits) {
      const overtaken = ticket === "refused" && fields.has(key) && drawnIn(fields.get(key)) !== over;
      if (!fields.has(key) || overtaken) this.edits.delete(key);
    }
    for (const field of this.all()) {
      const edit = this.edits.get(keyOf(field));
      const value = edit?.value ?? drawnIn(field);
      if (field.type === "checkbox") field.checked = value === "true";
      else if (field.value !== value) field.value = value;
      field.ariaInvalid = edit?.problem ? "true" : null;
    }
    const focused = fields.get(focus);
    if (focused && keyOf(active) !== focus) active.blur();
    if (focused && focused !== document.activeElement) focused.focus({ preventScroll: true });
    // The next key then replaces the new value, as it would have replaced the old after a Tab.
    if (focused?.matches(TYPED) && shownIn(focused) !== before) focused.select();
  }
}
