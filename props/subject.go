package props

// A Subject says which file and problem a claim of `certify` is about.
type Subject struct {
	File    string   `json:"file"`
	SHA256  string   `json:"sha256"`
	Targets []string `json:"targets,omitempty"`
	Domain  string   `json:"domain"`
}
