from typing import Any

from django import forms


class ImportForm(forms.Form):
    file = forms.FileField(
        label="A file",
        required=False,
        help_text="Up to 5 MB and 2,000 games, or an archive from this page.",
    )
    text = forms.CharField(
        label="Or paste the games",
        required=False,
        strip=False,  # So that a refusal counts lines as the visitor does.
        widget=forms.Textarea(
            {"rows": 9, "spellcheck": "false", "placeholder": "1. e4 e5 2. Nf3 Nc6 3. Bb5"}
        ),
    )

    def clean(self) -> dict[str, Any]:
        given = [self.cleaned_data.get("file"), self.cleaned_data.get("text", "").strip()]
        if not self.errors and not any(given):
            raise forms.ValidationError("Choose a file, or paste some games.")
        if all(given):
            raise forms.ValidationError("Give a file or pasted text, one at a time.")
        return self.cleaned_data
