/** The meanings that nearly every comparative wordlist has, after Swadesh (1952, 1955), with some common additions. */
const meanings: ReadonlySet<string> = new Set(
  `all and animal ant arm arrow ash ashes at back bad bark because belly big bird bite black blood blow bone bow bread
  breast breathe brother burn canoe child claw cloud cold come cook count cry cut daughter day die dig dirty dog drink
  dry dull dust ear earth eat egg eight eye face fall far fat father fear feather few fight finger fingernail fire fish
  five float flow flower fly fog foot forest four freeze fruit full give go good grass green guts hair hand he head hear
  heart heavy here hit hold horn hot house how hundred hunt husband i ice if in kill knee knife know lake laugh leaf left
  leg lie lip live liver long louse man many meat milk moon mosquito mother mountain mouth name narrow navel near neck
  new night nine nose not old one other path person pig play pull push rain rat red right river road root rope rotten
  round rub run salt sand say scratch sea see seed seven sew sharp short shoulder sing sister sit six skin sky sleep
  small smell smoke smooth snake snow some son spit split squeeze stab stand star stick stone straight suck sun swell
  swim tail ten that there they thick thin think this thou three throw thunder tie tongue tooth tree turn two vomit
  walk warm wash water we wet what when where white who wide wife wind wing wipe with woman wood worm year yellow you`.split(
    /\s+/,
  ),
)

/** Whether a text is an English gloss of basic vocabulary, such as `eye`, `to eat` or `Bark (of tree)`. */
export function isBasicMeaning(text: string): boolean {
  return meanings.has(
    /^['‘"“]?(?:(?:to|the|a) )?([a-z]+)(?: *[(,;/]|['’"”]?$)/.exec(text.toLowerCase())?.[1] ?? '',
  )
}
