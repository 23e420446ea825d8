// The words and signs that stand in cells and are no forms.

const blank = /^(?:[-‐‑‒–—−]+|\?+|\*|\*\?|Ø|∅|#?[nN]\/[aA])?$/
const signOfAbsence =
  /^(?:\*?(?:…+|\.{2,})|\(\?+\)|\[\?+\]|\([-–—]\)|0|NA|NaN|NULL|None|#[A-Z/0_]+[!?]|Err:\d+|XXX|\[(?:CHECK|TODO)\]|(?:= ?|[Ss]ee |[Ss]ame as )(?:[Nn]o\. ?|#)?\d+)$/
const wordsOfAbsence =
  /^[([]?(?:n\. ?[ad]\.?|no (?:data|form|entry|word|cognate|reflex|equivalent)|not (?:attested|found|known|recorded|available|elicited)|unattested|unknown|missing|sin datos|sem dados|pas de données|keine (?:daten|angabe)|нет данных|tidak ada data)[)\]]?\.?$/iu

/** Whether a cell is empty, or has one of the usual signs for that. `ø` is a vowel, and `na` a word. */
export function isBlank(text: string): boolean {
  return text === '' || text === '-' || blank.test(text)
}

/** Whether a cell says in some other way that it has no form, or is a spreadsheet's error. */
export function isPlaceholder(text: string): boolean {
  return signOfAbsence.test(text) || wordsOfAbsence.test(text)
}

const abbreviations =
  'sg|sing|pl|plur|du|m|f|n|masc|fem|neut|nom|acc|gen|dat|abl|loc|voc|erg|abs|obl|poss|v|vb|vt|vi|tr|intr|adj|adv|inf|imp|pres|pret|perf|fut|incl|excl|dim|arch|obs|dial|lit|cf'
const person = '[123]\\.?(?:sg|pl|du|SG|PL|DU|s|p)(?:\\.?(?:incl|excl|INCL|EXCL|[mfMF]))?[.:]?'

/** A grammatical or stylistic label such as `pl.` or `1sg`, as the source of a regular expression. */
export const label = `(?:${person}|(?:(?:${abbreviations})\\.)+:?|(?:sg|pl|SG|PL|Sg|Pl)[.:]?)`

const remark = new RegExp(
  `^(?:${label}|loan(?:word)?|borrow(?:ed|ing)|plural|singular|archaic|obsolete|rare|lost|replaced|irregular|taboo|doubtful|none)\\??$`,
  'iu',
)

/** Whether what stands in brackets is plainly a remark, and no form or optional sound. */
export function isRemark(text: string): boolean {
  return remark.test(text) || /\p{L}{3}\.$|^[<←] /u.test(text)
}
