import * as docx from 'docx'
import { fontName } from './fonts.ts'

// Lengths are in twentieths of a point, and type sizes in half points.
export const detailIndent = { left: 370, hanging: 160, step: 170 }
export const guideStyle = { id: 'guide', name: 'Dictionary Guide Word' }

const font = { ascii: fontName, hAnsi: fontName, cs: fontName, eastAsia: 'PMingLiU' }

/** Charis SIL asks for very wide line spacing, so every style states its own. */
function spacing(line: number, before = 0, after = 0): docx.ISpacingProperties {
  return { line, before, after, lineRule: docx.LineRuleType.EXACT }
}

function style(
  id: string,
  name: string,
  size: number,
  paragraph: docx.IParagraphStylePropertiesOptions,
): docx.IParagraphStyleOptions {
  return { id, name, basedOn: 'Normal', quickFormat: true, run: { size }, paragraph }
}

/** Named styles, so that an editor can restyle all entries at once. */
export const styles: docx.IStylesOptions = {
  default: {
    document: { run: { font, size: 20, noProof: true }, paragraph: { spacing: spacing(260) } },
    title: { run: { font, size: 40 }, paragraph: { alignment: 'center', spacing: spacing(520, 0, 200) } },
    heading1: {
      run: { font, size: 28, bold: true },
      paragraph: { keepNext: true, outlineLevel: 0, spacing: spacing(380, 400, 140) },
    },
    heading2: {
      run: { font, size: 23, bold: true },
      paragraph: { keepNext: true, outlineLevel: 1, spacing: spacing(310, 200, 60) },
    },
  },
  characterStyles: [guideStyle],
  paragraphStyles: [
    { id: 'Normal', name: 'Normal', quickFormat: true, paragraph: { spacing: spacing(260) } },
    style('Author', 'Author', 26, { alignment: 'center', spacing: spacing(340, 0, 200) }),
    style('Subtitle', 'Subtitle', 20, { alignment: 'center', spacing: spacing(260, 0, 300) }),
    style('TOCHeading', 'TOC Heading', 28, { spacing: spacing(380, 0, 140) }),
    style('TOC1', 'toc 1', 20, { spacing: spacing(260, 80) }),
    style('Header', 'header', 18, { spacing: spacing(260) }),
    style('Footer', 'footer', 18, { alignment: 'center', spacing: spacing(260) }),
    style('Caption', 'caption', 18, { keepNext: true, spacing: spacing(250, 200, 80) }),
    style('text', 'Dictionary Text', 20, { spacing: spacing(260, 60, 120) }),
    style('entry', 'Dictionary Entry', 20, {
      indent: { left: 200, hanging: 200 },
      spacing: spacing(260, 120),
    }),
    style('detail', 'Dictionary Detail', 19, {
      indent: { left: detailIndent.left, hanging: detailIndent.hanging },
      spacing: spacing(250),
    }),
    style('index', 'Dictionary Index', 17, { indent: { left: 170, hanging: 170 }, spacing: spacing(215) }),
    style('list', 'Dictionary List', 19, {
      indent: { left: 280, hanging: 280 },
      spacing: spacing(250, 0, 40),
    }),
    style('cell', 'Dictionary Table', 18, { spacing: spacing(240, 20, 20) }),
    style('tree', 'Dictionary Tree', 19, { spacing: spacing(250) }),
    style('gap', 'Dictionary Gap', 8, { spacing: spacing(160) }),
  ],
}
