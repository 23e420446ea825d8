/** Fonts with the IPA, the best first. The text is set in the first that is installed. */
const mainFonts = [
  ...['Charis SIL', 'Charis', 'Gentium Plus', 'Doulos SIL'],
  ...['Noto Serif', 'DejaVu Serif', 'Times New Roman'],
]

/** A character that the main font lacks comes from the first of these that is installed and has it. */
const spareFonts = [
  ...['Noto Serif CJK TC', 'Source Han Serif TC', 'Songti TC', 'PMingLiU', 'SimSun', 'SimSun-ExtB'],
  ...['Noto Sans CJK TC', 'HanaMinB', 'Noto Serif', 'DejaVu Serif', 'DejaVu Sans'],
  ...['Noto Serif Myanmar', 'Noto Serif Tibetan', 'Noto Serif Devanagari', 'Noto Serif Thai'],
  'Arial Unicode MS',
]

/** It needs only packages that every installation of XeLaTeX has. */
export const preamble = String.raw`% !TeX program = xelatex
% Compile with XeLaTeX. The text looks best in Charis SIL: https://software.sil.org/charis/
% A character that no font below has is reported in the log as "Missing character".
\documentclass[10pt,a4paper]{article}
\usepackage[margin=22mm,bottom=26mm]{geometry}
\usepackage{fontspec,multicol,array,longtable,booktabs}
\tracinglostchars=2
% No ligatures for dashes and quotation marks: text is printed as it was typed.
\defaultfontfeatures[\rmfamily]{}

\ExplSyntaxOn
% The colon keeps TeX from trying to make a missing font with Metafont.
\cs_new_protected:Npn \urform_if_installed:nTF #1 { \exp_args:Ne \IfFontExistsTF { #1 \c_colon_str } }

% The main font is the first of these that is installed.
\clist_map_inline:nn { ${names(mainFonts)} }
  { \urform_if_installed:nTF {#1} { \clist_map_break:n { \setmainfont {#1} } } { } }

% \spare{...} sets its text in the first of these fonts that has it, unless the main font does.
\seq_new:N \g_urform_spares_seq
\clist_map_inline:nn { ${names(spareFonts)} }
  {
    \urform_if_installed:nTF {#1}
      {
        \exp_args:Nc \newfontfamily { urform #1 } {#1}
        \seq_gput_right:Nn \g_urform_spares_seq { urform #1 }
      } { }
  }
\cs_new_protected:Npn \urform_font_for:n #1
  {
    \iffontchar \font ${'`'}#1 \else
      \seq_map_inline:Nn \g_urform_spares_seq
        { \use:c {##1} \int_compare:nT { \iffontchar \font ${'`'}#1 1 \else 0 \fi = 1 } { \seq_map_break: } }
    \fi
  }
\NewDocumentCommand \spare { m } { { \exp_args:Ne \urform_font_for:n { \tl_head:n {#1} } #1 } }
\ExplSyntaxOff

\setcounter{secnumdepth}{0}
\setlength{\parindent}{0pt}
\setlength{\LTleft}{0pt}
\linespread{1.1}
\frenchspacing
\raggedright
\raggedbottom
\raggedcolumns
% Forms are never hyphenated.
\hyphenpenalty=10000
% Links, without hyperref, which fails where the font Zapf Dingbats is not installed.
\newcommand{\anchor}[1]{\leavevmode\raisebox{\baselineskip}[0pt][0pt]{\special{pdf:dest (#1) [@thispage /XYZ null @ypos null]}}}
\newcommand{\link}[2]{\leavevmode\special{pdf:bann <</Subtype/Link/Border[0 0 0]/A<</S/GoTo/D(#1)>>>>}#2\special{pdf:eann}}
\newcommand{\han}[1]{\spare{#1}\allowbreak{}}
\newcommand{\textline}[1]{#1\par\medskip}
\newcommand{\entryline}[1]{\par\penalty-100\medskip\hangindent=2em\relax#1\par\nopagebreak}
\newcommand{\detailline}[1]{{\small\leftskip=2em\relax#1\par}}
\newcommand{\indexline}[1]{{\small\hangindent=1em\relax#1\par}}
`

/** Between \ExplSyntaxOn and \ExplSyntaxOff, a space is written as a tilde. */
function names(fonts: readonly string[]): string {
  return fonts.map((name) => name.replaceAll(' ', '~')).join(', ')
}
