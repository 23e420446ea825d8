import MarkdownIt from 'markdown-it'
import anchor from 'markdown-it-anchor'

/** Headings get the anchors that they have on GitHub, so that one link serves in both places. */
const markdown = new MarkdownIt().use(anchor, {
  tabIndex: false,
  slugify: (heading: string) =>
    heading
      .toLowerCase()
      .replaceAll(/[^\p{L}\p{N} -]/gu, '')
      .replaceAll(' ', '-'),
})

/** A page of docs/ as HTML, beside the list of the pages that the README's table names. */
export function manualPage(name: string, text: string, readme: string): string {
  const { escapeHtml } = markdown.utils
  const contents = readme.slice(readme.indexOf('## Manual')).matchAll(/\[([^\]]+)\]\(docs\/([\w-]+\.md)\)/g)
  const links = contents.map(
    ([, title = '', page]) =>
      `<a href="${page}"${page === name ? ' aria-current="page"' : ''}>${escapeHtml(title)}</a>`,
  )
  return `<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'self'; img-src 'self'">
<link rel="stylesheet" href="manual.css">
<title>${escapeHtml(/^# (.*)/.exec(text)?.[1] ?? name)} – Urform Manual</title>
<nav aria-label="Contents">${[...links].join('')}</nav>
<main>${markdown.render(text)}</main>
</html>`
}
