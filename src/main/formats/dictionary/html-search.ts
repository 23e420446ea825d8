/**
 * The one script of the web page. It shows the entries that have every word typed, whatever their case, diacritics and
 * boundaries. It reads the page as text and writes no markup.
 */
export const searchScript = String.raw`
const box = document.querySelector('input')
const count = document.querySelector('output')
const entries = [...document.querySelectorAll('article')]
const stroked = { ł: 'l', ø: 'o', đ: 'd', ħ: 'h', ŧ: 't', ɨ: 'i', ʉ: 'u', ı: 'i', ς: 'σ' }
const ignored = /[\p{sc=Inherited}\p{Cf}*'‘’ʻʼʾʿːˑˈˌ()[\]ـ-]|(?=\p{M})[\u0590-\u08FF]/gu
const folded = (text) =>
  text.replace(ignored, '').normalize('NFKD').toLowerCase().replace(ignored, '').replace(/[łøđħŧɨʉıς]/g, (letter) => stroked[letter])
let texts

function rangesIn(entry, words) {
  const places = []
  let text = ''
  const walker = document.createTreeWalker(entry, NodeFilter.SHOW_TEXT)
  for (let node; (node = walker.nextNode()); )
    for (const { 0: letter, index } of node.data.matchAll(/[^]\p{M}*/gu)) {
      text += folded(letter)
      while (places.length < text.length) places.push({ node, index, end: index + letter.length })
    }
  return words.flatMap((word) => {
    const ranges = []
    for (let at = text.indexOf(word); at >= 0; at = text.indexOf(word, at + word.length)) {
      const [first, last] = [places[at], places[at + word.length - 1]]
      ranges.push(new StaticRange({ startContainer: first.node, startOffset: first.index, endContainer: last.node, endOffset: last.end }))
    }
    return ranges
  })
}

function search() {
  const words = folded(box.value).split(/\s+/).filter(Boolean)
  texts ??= entries.map((entry) => folded(entry.textContent))
  const found = entries.filter((entry, index) => {
    entry.hidden = !words.every((word) => texts[index].includes(word))
    return !entry.hidden
  })
  document.body.classList.toggle('searching', words.length > 0)
  count.value = words.length > 0 ? found.length.toLocaleString('en') + ' of ' + entries.length.toLocaleString('en') + ' entries' : ''
  if (words.length > 0) scrollTo(0, 0)
  const marked = words.length > 0 ? found.slice(0, 100) : []
  CSS.highlights?.set('found', marked.flatMap((entry) => rangesIn(entry, words)).reduce((all, range) => all.add(range), new Highlight()))
}

let waiting
box.addEventListener('input', () => {
  clearTimeout(waiting)
  waiting = setTimeout(search, 150)
})
// A link may lead to what the search hides.
addEventListener('click', ({ target }) => {
  if (!box.value || !target.closest('a')) return
  box.value = ''
  search()
})
addEventListener('keydown', (event) => {
  if (event.key !== '/' || event.target === box) return
  event.preventDefault()
  box.select()
})
box.disabled = false
`
