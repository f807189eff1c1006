@param io.trialgate.support.page.Passage passage
@param RichText text
<dd class="${text.form() == RichText.Form.PLAIN ? null : io.trialgate.domain.value.Words.of(text.form())}"><%--
--%>@if(text.form() == RichText.Form.MARKDOWN)$unsafe{text.shown()}@else${text.shown()}@endif</dd><%--
The style sheet names these controls, so that a search of the text does not find them.
--%>@if(text.isLong(passage))<dd class="more"><details><summary></summary></details></dd>@endif<%--
--%>@if(!text.raw().isEmpty())<dd class="raw"><details><summary></summary><div>${text.raw()}</div></details></dd>@endif