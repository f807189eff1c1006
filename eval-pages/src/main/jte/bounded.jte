@param String phrase
!{int bounds = phrase.contains("(") ? phrase.indexOf("(") : phrase.length();}
${phrase.substring(0, bounds)}<span class="bounds">${phrase.substring(bounds)}</span>
