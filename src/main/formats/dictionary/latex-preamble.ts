import type { PaperSize } from '../../../core/book/settings.ts'
import { margins } from './layout.ts'
import type { Script } from './scripts.ts'
import { blankSeal } from './seal.ts'

/** Fonts with the IPA, the best first. The text is set in the first that is installed. */
const mainFonts = [
  ...['Charis SIL', 'Charis', 'Gentium Plus', 'Doulos SIL'],
  ...['Noto Serif', 'DejaVu Serif', 'Times New Roman'],
]

/** For what neither the main font nor those of its script have. */
const spareFonts = [
  ...['Noto Serif', 'DejaVu Serif', 'DejaVu Sans', 'Times New Roman', 'Noto Sans Symbols', 'Noto Sans Math'],
  ...['Segoe UI Symbol', 'Apple Symbols', 'Arial Unicode MS'],
]

/** XeTeX's own commands, which need no package. */
export const rightToLeft = String.raw`\TeXXeTstate=1
\DeclareRobustCommand{\righttoleft}[1]{\leavevmode\beginR#1\endR}`

/** It needs only packages that every installation of XeLaTeX has. */
export function preamble(paper: PaperSize, scripts: readonly Script[]): string {
  const { top, bottom, side, head, foot, gutter } = margins
  return String.raw`% !TeX program = xelatex
% ${blankSeal}
% Compile with XeLaTeX, twice for the contents. The text looks best in Charis SIL: https://software.sil.org/charis/
% A character that no font below has is reported in the log as "Missing character".
\documentclass[10pt,${paper.toLowerCase()}paper]{article}
\usepackage[hmargin=${side}mm,top=${top}mm,bottom=${bottom}mm,headheight=5mm,headsep=${top - head - 3}mm,footskip=${bottom - foot}mm]{geometry}
\usepackage{fontspec,multicol,array,longtable,booktabs}
\tracinglostchars=2
% The words can be searched and copied in the PDF, whatever their ligatures.
\XeTeXgenerateactualtext=1
% No ligatures for dashes and quotation marks: text is printed as it was typed.
\defaultfontfeatures[\rmfamily]{}
${rightToLeft}

\ExplSyntaxOn
% The colon keeps TeX from trying to make a missing font with Metafont.
\cs_new_protected:Npn \urform_if_installed:nTF #1 { \exp_args:Ne \IfFontExistsTF { #1 \c_colon_str } }

% The main font is TeX Live's Charis SIL, or else the first of these that is installed.
\IfFontExistsTF { CharisSIL-Regular.ttf }
  { \setmainfont { CharisSIL } [ Extension = .ttf, UprightFont = *-Regular, BoldFont = *-Bold, ItalicFont = *-Italic ] }
  {
    \clist_map_inline:nn { ${mainFonts.join(', ').replace(/(?<!,) /g, '~')} }
      { \urform_if_installed:nTF {#1} { \clist_map_break:n { \setmainfont {#1} } } { } }
  }

% \scriptfonts{script}{fonts} declares those of the fonts that are installed.
\NewDocumentCommand \scriptfonts { m m }
  {
    \seq_new:c { g_urform_#1_seq }
    \clist_map_inline:nn {#2}
      {
        \urform_if_installed:nTF {##1}
          {
            \urform_if_installed:nTF { ##1~Bold }
              { \exp_args:Nc \newfontfamily { urform #1 ##1 } {##1} [ Script = #1 ] }
              { \exp_args:Nc \newfontfamily { urform #1 ##1 } {##1} [ Script = #1, AutoFakeBold = 1.5 ] }
            \seq_gput_right:cn { g_urform_#1_seq } { urform #1 ##1 }
          } { }
      }
  }
\bool_new:N \l_urform_found_bool
\cs_new_protected:Npn \urform_check:n #1
  {
    \bool_set_true:N \l_urform_found_bool
    \tl_map_inline:nn {#1}
      { \int_compare:nF { "200B <= ${'`'}##1 <= "200D } { \iffontchar \font ${'`'}##1 \else \bool_set_false:N \l_urform_found_bool \fi } }
  }
\cs_new_protected:Npn \urform_seek:nn #1 #2
  {
    \seq_map_inline:cn { g_urform_#1_seq }
      { \bool_if:NTF \l_urform_found_bool { \seq_map_break: } { \use:c {##1} \urform_check:n {#2} } }
  }
% These set their text in the first font that has all of it: one of the script's, the main font, or a spare one.
\NewDocumentCommand \inscript { m m }
  { { \urform_seek:nn {#1} {#2} \bool_if:NTF \l_urform_found_bool {#2} { \rmfamily \spare {#2} } } }
\NewDocumentCommand \spare { m }
  { { \urform_check:n {#1} \urform_seek:nn { Default } {#1} \bool_if:NF \l_urform_found_bool { \rmfamily } #1 } }
\ExplSyntaxOff

% To use another font for a script, put it first in its list.
${[...scripts, { name: 'Default', fonts: spareFonts }].map(({ name, fonts }) => `\\scriptfonts{${name}}{${fonts.join(', ')}}`).join('\n')}

\setlength{\parindent}{0pt}
\setlength{\columnsep}{${gutter}mm}
\setlength{\multicolsep}{0pt}
\linespread{1.08}
\frenchspacing
\raggedright
\raggedbottom
\raggedcolumns
\clubpenalty=10000
\widowpenalty=10000
% Forms are never hyphenated.
\hyphenpenalty=10000

% Links and bookmarks, without hyperref, which fails where the font Zapf Dingbats is not installed.
\DeclareRobustCommand{\anchor}[1]{\leavevmode\raisebox{\baselineskip}[0pt][0pt]{\special{pdf:dest (#1) [@thispage /XYZ null @ypos null]}}}
\DeclareRobustCommand{\link}[2]{\leavevmode\special{pdf:bann <</Subtype/Link/Border[0 0 0]/A<</S/GoTo/D(#1)>>>>}#2\special{pdf:eann}}
\newcommand{\bookmark}[3]{\anchor{#2}\special{pdf:outline #1 <</Title<#3>/A<</S/GoTo/D(#2)>>>>}}
\newcommand{\properties}[2]{\AddToHookNext{shipout/foreground}{\special{pdf:docinfo <</Title<#1>/Author<#2>>>}}}

\makeatletter
% Running heads: the section, and in a list the first and last guide words of the page.
\newcommand{\runninghead}[3]{\def\@oddhead{\small\rlap{#1}\hfil\textit{#2}\hfil\llap{#3}}\def\@oddfoot{\small\hfil\thepage\hfil}}
\newcommand{\@guideword}{}
\newcommand{\guideword}[1]{\def\@guideword{#1}}
\newcommand{\@guidemark}{\leavevmode\markboth{\@guideword}{\@guideword}}
\newcommand{\@heading}[3]{\section*{\bookmark{1}{#1}{#2}#3}\addcontentsline{toc}{section}{\link{#1}{#3}}\guideword{}}
\renewcommand{\l@section}[2]{\smallskip\@dottedtocline{1}{0pt}{0pt}{#1}{#2}}
% Each heading takes its anchor, its bookmark in hexadecimal UTF-16, and its text.
\newcommand{\proseheading}[3]{\@heading{#1}{#2}{#3}\markboth{#3}{#3}\runninghead{}{\rightmark}{}}
\newcommand{\listheading}[3]{\@heading{#1}{#2}{#3}\runninghead{\rightmark}{#3}{\leftmark}\thispagestyle{plain}}
\newcommand{\subheading}[3]{\subsection*{\bookmark{2}{#1}{#2}#3}}

% A long table would leave its heading behind at the foot of a page.
\newcommand{\roomfortable}{\par\penalty0\ifdim\dimexpr\pagegoal-\pagetotal<11\baselineskip\newpage\fi}

% These take the title, the authors and the subtitle.
\newcommand{\titleblock}[3]{\thispagestyle{plain}{\centering{\LARGE#1\par}\bigskip{\large#2\par}\medskip#3\par}}
\newcommand{\frontpages}[3]{\pagenumbering{roman}\vspace*{.25\textheight}
  {\centering{\Huge#1\par}\vspace{3em}{\Large#2\par}\vspace{2em}{\large#3\par}}\thispagestyle{empty}\clearpage
  \tableofcontents\thispagestyle{empty}\clearpage\pagenumbering{arabic}\thispagestyle{plain}}

\newcommand{\textline}[1]{#1\par\medskip}
\newcommand{\entryline}[1]{\par\addpenalty{-100}\addvspace{.6em}\hangindent=1em\@guidemark#1\par\penalty5000\relax}
\newcommand{\detailline}[2][0]{{\small\leftskip=\dimexpr1.05em+.9em*#1\relax\hangindent=.85em\relax#2\par}}
\newcommand{\indexline}[1]{{\footnotesize\hangindent=1em\@guidemark#1\par}}
\newcommand{\listline}[1]{{\small\hangindent=1.5em\relax#1\par\vspace{.2em}}}
\makeatother
`
}
