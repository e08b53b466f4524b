package property

import "strings"

// Real CSS that the engine lacks. It is refused as such, so that nobody looks
// for a spelling mistake.
var (
	unsupportedFunctions = strings.Fields(`calc min max clamp env attr url image-set fit-content color-mix light-dark
		radial-gradient conic-gradient repeating-linear-gradient repeating-radial-gradient repeating-conic-gradient
		matrix matrix3d skew skewx skewy perspective translate3d translatez scale3d scalez rotate3d rotatex rotatey`)

	unsupportedUnits = strings.Fields(`vw vh vmin vmax dvw dvh svw svh lvw lvh ch ex cap ic lh rlh cqw cqh`)

	unsupportedLineStyles = strings.Fields(`dashed dotted double groove ridge inset outset wavy`)

	unsupportedProperties = strings.Fields(`all appearance backdrop-filter background-attachment
		background-clip background-origin background-position background-repeat background-size border-collapse
		border-image clear clip-path columns contain content filter float font-kerning font-stretch
		font-variation-settings grid hyphens image-rendering inset-inline-end inset-inline-start isolation list-style
		margin-inline-end margin-inline-start mask mix-blend-mode object-position padding-inline-end
		padding-inline-start perspective resize stroke-dasharray stroke-dashoffset stroke-miterlimit
		fill-opacity stroke-opacity text-decoration-style text-decoration-thickness text-indent text-shadow
		text-transform text-wrap vertical-align will-change word-break word-spacing writing-mode
		transition-property transition-duration transition-timing-function transition-delay transition-behavior
		animation-name animation-duration animation-timing-function animation-delay animation-iteration-count
		animation-direction animation-fill-mode animation-play-state`)
)
