import { clamp } from '@vueuse/core'
import { useKeys } from './keys.ts'
import type { ReflexRow } from './reflexes.ts'
import { useReview } from './state.ts'

/** The keys that move the spot among the attested segments of the rows on screen, in the order in which they are shown. */
export function usePointing(shown: () => readonly ReflexRow[]): void {
  const review = useReview()

  function point(down: number, right: number): void {
    const [rows, { spot }] = [shown(), review]
    const at = rows.findIndex(({ member }) => member.id === spot?.member)
    const row = rows[at < 0 ? 0 : clamp(at + down, 0, rows.length - 1)]
    review.spot = row?.attested.length
      ? {
          member: row.member.id,
          of: 'attested',
          position: spot ? clamp(spot.position + right, 0, row.attested.length - 1) : 0,
        }
      : null
  }
  useKeys({
    'Shift+ArrowUp': () => point(-1, 0),
    'Shift+ArrowDown': () => point(1, 0),
    'Shift+ArrowLeft': () => point(0, -1),
    'Shift+ArrowRight': () => point(0, 1),
    Escape: () => (review.spot = null),
  })
}
