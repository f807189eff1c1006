@param io.trialgate.domain.message.Attachment attachment
@param String caption
@param Previews previews
!{var url = previews.of(attachment).orElse(null); var whole = previews.download(attachment);}@if(url != null)<img src="${url}" alt="Attached image" loading="lazy">@endif<%--
--%>@if(whole != null)<a href="${whole}" download="${attachment.fileName()}">${caption}</a>@elseif(url != null)${caption}@else${caption}. It is not shown here; 'trialgate export --cases DIR' writes it.@endif