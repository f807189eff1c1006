@import io.trialgate.domain.value.Words
@param String run
@param String suite
@param String noun
@param io.trialgate.domain.value.Value cases
@param String address
@param io.trialgate.pages.Links links
!{long count = cases.get("count").number().longValue(); var ids = cases.get("ids").items().stream().limit(5).toList();}
<p><a href="${address}">${Words.count(count, noun)} of ${suite}</a></p>
<p class="cases">@for(var id : ids)<a href="${links.caseOf(run, suite, id.text())}">${id.text()}</a> @endfor@if(count > ids.size())<span>and ${Words.number(count - ids.size())} more</span>@endif</p>
