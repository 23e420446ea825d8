const voiceless: Record<string, string> = { b: 'p', d: 't', g: 'k' }

/** An invented family with the tones A and B. North and South devoice their stops, and North splits A by the lost voicing. */
export const tonalTable = [
  'Gloss\tProto\tNorth\tSouth',
  ...[...'ptkbdg'].flatMap((initial) =>
    ['a', 'i', 'aŋ'].flatMap((rhyme) =>
      [...'AB'].map((tone) => {
        const word = (voiceless[initial] ?? initial) + rhyme
        const north = tone === 'B' ? '³³' : initial in voiceless ? '²¹' : '⁵⁵'
        const south = tone === 'B' ? '³⁵' : '⁴⁴'
        return [`${initial}${rhyme} ${tone}`, `*${initial}${rhyme}${tone}`, word + north, word + south].join(
          '\t',
        )
      }),
    ),
  ),
].join('\n')
