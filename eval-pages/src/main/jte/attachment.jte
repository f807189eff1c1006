@param io.trialgate.domain.message.Attachment attachment
@param String caption
@param Previews previews
!{var url = previews.of(attachment).orElse(null);}@if(url != null)<img src="${url}" alt="Attached image" loading="lazy">${caption}@else${caption}. It is not shown here; 'trialgate export --cases DIR' writes it.@endif