/** In English, Spanish, Portuguese, French, Italian, German, Russian, Indonesian and Chinese. */
const words = [
  '(foot)?notes?|comments?|commentary|remarks?|to.?do',
  'notas?|observaci[oó]n(es)?|observaç(ão|ões)|coment[aá]rios?',
  'remarques?|commentaires?|osservazioni',
  'anmerkung(en)?|bemerkung(en)?|notiz(en)?|kommentare?',
  'примечани[ея]|комментари[йи]|заметки',
  'catatan|keterangan|备注|備註',
]
const pattern = new RegExp(`(?<!\\p{L})(${words.join('|')})(?!\\p{L})`, 'iu')

/** Whether a column holds working notes, to go by a header such as `Notas`, `Comments_2` or `MyRemarks`. */
export function isNoteHeader(header: string): boolean {
  return pattern.test(header.normalize().replace(/(?<=\p{Ll})(?=\p{Lu})/gu, ' '))
}
