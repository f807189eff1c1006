@import io.trialgate.domain.value.Words
@param CaseGrid grid
@param java.util.List<Variant> variants
@param long cases
<section id="cases">
  <h2>Cases</h2>
  <p class="aside">A cell opens its output and its grades, and a case's name opens those of every variant. Of several trials, the worst is shown.</p>
  @if(grid.size() < cases)
    <p class="aside" id="left-out">This page keeps ${Words.number(grid.size())} of ${Words.count(cases, "case")}, and searches only those. These are left out. ${CaseGroup.leftOut(grid.groups())}</p>
  @endif
  <div class="filters" role="search" hidden>
    <input type="search" id="search" aria-label="Search cases" placeholder="Search ids, inputs, outputs and reasons">
    <output id="count"></output>
  </div>
  <div class="scroller">
    <table id="grid" class="${variants.size() > 8 ? "many" : null}">
      <thead>
        <tr>
          <th scope="col">Case</th>
          @for(Variant variant : variants)
            <th scope="col" title="${variant.label()}">@template.badge(variant)<bdi class="wide">${Words.shorten(variant.label(), 40)}</bdi></th>
          @endfor
        </tr>
      </thead>
      @for(CaseGroup group : grid.groups())
        @if(!group.shown().isEmpty())
          <tbody>
            <tr class="group"><th scope="rowgroup" colspan="${variants.size() + 1}"><span>${group.kind().title} <small>${Words.count(group.count(), "case")}</small></span></th></tr>
            @for(var row : grid.rows(group))
              @template.gridrow(row, grid.previews())
            @endfor
          </tbody>
        @endif
      @endfor
    </table>
  </div>
  <button type="button" id="more" hidden></button>
</section>
