/** The `previous` value if `next` has the same content, so that whatever shows it is not drawn again. */
export function unlessSame<Value>(next: Value, previous: Value | undefined): Value {
  return previous !== undefined && JSON.stringify(previous) === JSON.stringify(next) ? previous : next
}
