/** Keeps the two `.text` panes within an element abreast. The shorter one, at its end, does not hold the other back. */
export function scrollAlong({ target, currentTarget }: Event): void {
  const { scrollTop, scrollLeft, scrollHeight, scrollWidth, clientHeight, clientWidth } = target as Element
  const other = [...(currentTarget as Element).querySelectorAll('.text')].find((text) => text !== target)!
  const along = (own: number, end: number, theirs: number): number =>
    own < end - 1 ? own : Math.max(own, theirs)
  other.scrollTo(
    along(scrollLeft, scrollWidth - clientWidth, other.scrollLeft),
    along(scrollTop, scrollHeight - clientHeight, other.scrollTop),
  )
}
