@param Variant variant
<span class="badge ${variant.tone()}">${variant.number()}</span>
