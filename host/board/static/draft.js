// The editor's unsaved rules, in the shape of a rules file. Others may save meanwhile, so only changes are carried over.

const BY_KEY = ["cards", "options"];

// Each thing that can be changed by itself, by its place: "cards.6", "options.rhymes" or "extends".
function parts(rules) {
  const within = (section) =>
    Object.entries(rules[section]).map(([key, value]) => [`${section}.${key}`, section === "cards" ? [value].flat() : value]);
  return new Map(Object.keys(rules).flatMap((key) => (BY_KEY.includes(key) ? within(key) : [[key, rules[key]]])));
}

function whole(places) {
  const rules = { cards: {}, options: {} };
  for (const [place, value] of places) {
    const [section, key] = place.split(".");
    if (key) rules[section][key] = value;
    else rules[section] = value;
  }
  return structuredClone(rules);
}

const plain = (value) => (typeof value === "object" ? JSON.stringify(value) : String(value)); // a field holds "10" for 10

export function changes(from, to) {
  const [before, after] = [parts(from), parts(to)];
  const places = new Set([...before.keys(), ...after.keys()]);
  return [...places].filter((place) => plain(before.get(place)) !== plain(after.get(place)));
}

// These rules, but with what `source` has in those places.
export function withParts(rules, places, source) {
  const given = parts(source);
  return whole(new Map([...parts(rules), ...places.map((place) => [place, given.get(place)])]));
}

// The changes from `base` to `mine`, made to `theirs`. The clashes are where that overrules a change of theirs.
export function merge(base, mine, theirs) {
  const [own, others, differing] = [changes(base, mine), changes(base, theirs), changes(mine, theirs)];
  const clashes = own.filter((place) => others.includes(place) && differing.includes(place));
  return { rules: withParts(theirs, own, mine), clashes };
}
