import { SaxesParser } from 'saxes'
import { UserError } from '../../../core/errors.ts'

/** An element of XML. The text of a `text` includes that of its spans. */
export interface Element {
  name: string
  line: number
  attributes: Record<string, string>
  children: Element[]
  text: string
}

const versions = ['0.12', '0.13', '0.14', '0.15']
const deepest = 100

export const childrenOf = ({ children }: Element, name: string): Element[] =>
  children.filter((child) => child.name === name)

/**
 * Hands over each entry of a LIFT file as it ends, so that no more than one is held as a tree. The parser knows
 * only XML's own five entities, and opens nothing.
 */
export function parseLift(xml: string, name: string, take: (entry: Element, fraction: number) => void): void {
  const parser = new SaxesParser()
  const open: Element[] = []
  const refusal = (cause: string): UserError => new UserError(`${name}, line ${parser.line}: ${cause}`)
  parser.on('error', ({ message }) => {
    const cause = message.replace(/^\d+:\d+: |\.$/g, '')
    throw refusal(
      cause === 'undefined entity'
        ? 'this names an entity, and Urform expands none. Write the character itself.'
        : `the XML is broken (${cause}). Export the dictionary again.`,
    )
  })
  parser.on('opentag', ({ name: tag, attributes }) => {
    const { version } = attributes
    if (open.length === 0 && tag !== 'lift')
      throw refusal(
        `this is XML, but not a LIFT dictionary: it begins with <${tag}>. Choose the file that ends in .lift.`,
      )
    if (open.length === 0 && !versions.includes(version ?? ''))
      throw refusal(
        `${version ? `LIFT version ${version} is unknown` : 'the LIFT version is missing'}. Urform reads ${versions[0]} to ${versions.at(-1)}.`,
      )
    if (open.length > deepest) throw refusal(`the elements are nested more than ${deepest} deep.`)
    open.push({ name: tag, line: parser.line, attributes, children: [], text: '' })
  })
  const addText = (text: string): void => {
    const holder = open.at(-1)
    if (holder?.name === 'text' || holder?.name === 'span') holder.text += text
  }
  parser.on('text', addText)
  parser.on('cdata', addText)
  parser.on('closetag', () => {
    const element = open.pop()!
    if (element.name === 'span') addText(element.text)
    else if (open.length > 1) open.at(-1)!.children.push(element)
    else if (element.name === 'entry') take(element, parser.position / xml.length)
  })
  parser.write(xml).close()
}
