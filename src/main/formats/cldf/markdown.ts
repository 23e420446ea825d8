import MarkdownIt, { type Token } from 'markdown-it'

const markdown = new MarkdownIt()

/**
 * A cell in CLDF Markdown as its reader would see it. A link to a record of the dataset leaves its label, or else
 * the record's ID, and any other keeps its address. Asterisks all stay, since they mark reconstructions.
 */
export function withoutMarkdown(cell: string): string {
  let text = ''
  let link = { address: '', start: 0 }
  for (const token of markdown.parseInline(cell, {})[0]?.children ?? []) {
    if (token.type === 'link_open') link = { address: addressOf(token, 'href'), start: text.length }
    else if (token.type === 'link_close') text += afterLabel(text.slice(link.start), link.address)
    else if (token.type === 'image')
      text += token.content + afterLabel(token.content, addressOf(token, 'src'))
    else if (token.type.endsWith('break')) text += '\n'
    else text += token.nesting !== 0 && token.markup.startsWith('*') ? token.markup : token.content
  }
  return text
}

export function linksToRecord(cell: string): boolean {
  return /\]\([^\s()[\]]*#cldf:/.test(cell)
}

function addressOf(token: Token, attribute: string): string {
  return markdown.normalizeLinkText(String(token.attrGet(attribute)))
}

function afterLabel(label: string, address: string): string {
  const record = /#cldf:(.*)/.exec(address)?.[1]
  if (label === '') return record ?? address
  return record !== undefined || label === address ? '' : ` (${address})`
}
