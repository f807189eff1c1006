@param CaseGrid.Row row
@param Previews previews
@param Links links
!{var cells = row.cells();}
<tr class="results">
<th scope="row"><a class="case" href="#case-${row.number}"><small>${row.compared.suite()}/</small>${row.compared.label().id()}</a><p class="gist">${row.excerpt()}</p></th>
@for(var cell : cells)
<td><a class="${cell.tone()}${cell.passes().criticalFailure() ? " critical" : ""}" href="#${row.anchor(cell)}">${CaseGroup.result(cell.passes())}</a></td>
@endfor
</tr>
<tr class="outputs" id="case-${row.number}"><td colspan="${cells.size() + 1}"><div class="body">
@template.passages(row.question(), previews)
<div class="sides">
@for(var cell : cells)
<div id="${row.anchor(cell)}"><h3>@template.badge(cell.variant()) <bdi>${io.trialgate.domain.value.Words.shorten(cell.variant().label(), 60)}</bdi> <small><a href="${links.caseOf(cell.variant().run().id(), row.compared.suite(), row.compared.label().id())}">${cell.tally()}${cell.passes().criticalFailure() ? ", a critical failure" : ""}</a></small></h3>@template.passages(cell.passages(), previews)</div>
@endfor
</div></div></td></tr>
