const list = new Intl.ListFormat('en')

/** "Tobi", "Tobi and Ulithian", "Tobi, Ulithian, and 4 others". */
export function someNames(names: readonly string[]): string {
  return list.format(names.length > 3 ? [...names.slice(0, 2), `${names.length - 2} others`] : names)
}
