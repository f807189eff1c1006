@param io.trialgate.support.page.Passage passage
@param Previews previews
@param String anchor
!{boolean call = anchor != null && passage.style().startsWith("call");}<%--
--%><div class="${passage.style()}" id="${call ? anchor : null}"><%--
--%><dt>@if(call)<a href="#${anchor}">${passage.label()} ${passage.call()}</a>@else${passage.label()}@endif</dt><%--
--%>@if(!passage.remark().isEmpty())<dd class="remark">${passage.remark()}</dd>@endif<%--
--%>@if(passage.attachment() != null)<dd>@template.attachment(passage.attachment(), passage.text(), previews)</dd>@else@template.text(passage, RichText.of(passage))@endif<%--
--%>@if(anchor != null && !call)<dd class="jump"><a href="#${anchor}">Go to call ${passage.call()}</a></dd>@endif<%--
--%></div>