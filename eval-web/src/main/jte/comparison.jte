@param int runs
@param String picking
@param gg.jte.Content sections
<p class="facts"><span>${runs} runs side by side</span> <a href="${picking}">Choose others</a> <a href="#cases">Cases</a></p>
${sections}
